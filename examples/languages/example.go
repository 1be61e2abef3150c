// Calls midq from Go, through cgo. See docs/languages.md.
package main

// #cgo LDFLAGS: -lmidq
// #include <midq.h>
// #include <stdlib.h>
import "C"

import (
	"errors"
	"fmt"
	"log"
	"unsafe"
)

func errorOf(status C.midq_status) error {
	if status == C.MIDQ_OK {
		return nil
	}
	return errors.New(C.GoString(C.midq_status_message(status)))
}

func check(status C.midq_status) {
	if err := errorOf(status); err != nil {
		log.Fatal(err)
	}
}

// newSummary takes its storage from C, since Go's collector does not follow a pointer to an opaque C type.
func newSummary(capacity C.size_t) (summary *C.midq_i32_summary, free func()) {
	bytes := C.midq_i32_summary_bytes(capacity)
	storage := unsafe.Pointer(C.malloc(bytes))
	check(C.midq_i32_summary_init(storage, bytes, C.MIDQ_FOCUS_EVEN, &summary))
	return summary, func() { C.free(storage) }
}

func main() {
	fmt.Println("midq", C.GoString(C.midq_version()))

	latencies := []C.double{12, 48, 15, 11, 230, 14}
	var p90 C.double
	check(C.midq_f64_quantile(&latencies[0], C.size_t(len(latencies)), 0.9, C.MIDQ_METHOD_LINEAR, &p90))
	fmt.Printf("p90 is %.1f\n", p90)

	sent, freeSent := newSummary(80)
	defer freeSent()
	readings := make([]C.int32_t, 3600)
	for second := range readings {
		readings[second] = C.int32_t(500 + second%20)
	}
	check(C.midq_i32_summary_extend(sent, &readings[0], C.size_t(len(readings))))

	var payload [51]C.uint8_t
	var written C.size_t
	check(C.midq_i32_summary_encode(sent, &payload[0], C.size_t(len(payload)), &written))

	received, freeReceived := newSummary(80)
	defer freeReceived()
	var p95 C.midq_i32_estimate
	check(C.midq_i32_summary_decode(received, &payload[0], written))
	check(C.midq_i32_summary_quantile(received, 0.95, &p95))
	fmt.Printf("p95 is %d, and certainly from %d to %d\n", p95.value, p95.lower, p95.upper)

	payload[5] ^= 1
	if err := errorOf(C.midq_i32_summary_decode(received, &payload[0], written)); err != nil {
		fmt.Println("refused:", err)
	}
}
