// Calls midq from Node, through koffi. See docs/languages.md.
import koffi from "koffi";

const OK = 0;
const METHOD_LINEAR = 13;
const FOCUS_EVEN = 0;

const library = koffi.load("libmidq.so");
koffi.struct("estimate", { value: "int32_t", lower: "int32_t", upper: "int32_t", rankError: "double" });
const version = library.func("const char *midq_version()");
const statusMessage = library.func("const char *midq_status_message(int32_t status)");
const summaryBytes = library.func("size_t midq_i32_summary_bytes(size_t capacity)");

/** Declares a function that returns a status, and makes it throw instead. */
function fallible(declaration) {
  const call = library.func(`int32_t ${declaration}`);
  return (...values) => {
    const status = call(...values);
    if (status !== OK) throw new Error(statusMessage(status));
  };
}

const quantile = fallible("midq_f64_quantile(double *data, size_t len, double p, uint32_t method, _Out_ double *out)");
const init = fallible("midq_i32_summary_init(void *storage, size_t bytes, uint32_t focus, _Out_ void **out)");
const extend = fallible("midq_i32_summary_extend(void *summary, const int32_t *data, size_t len)");
const encode = fallible("midq_i32_summary_encode(const void *summary, uint8_t *out, size_t budget, _Out_ size_t *len)");
const decode = fallible("midq_i32_summary_decode(void *summary, const uint8_t *bytes, size_t len)");
const estimate = fallible("midq_i32_summary_quantile(const void *summary, double p, _Out_ estimate *out)");

/** A summary's handle is the address of its storage, so the one array serves as both. */
function newSummary(capacity) {
  const storage = new BigUint64Array(Math.ceil(summaryBytes(capacity) / 8));
  init(storage, storage.byteLength, FOCUS_EVEN, [null]);
  return storage;
}

console.log(`midq ${version()}`);

const latencies = Float64Array.of(12, 48, 15, 11, 230, 14);
const p90 = [0];
quantile(latencies, latencies.length, 0.9, METHOD_LINEAR, p90);
console.log(`p90 is ${p90[0].toFixed(1)}`);

const sent = newSummary(80);
const readings = Int32Array.from({ length: 3600 }, (_, second) => 500 + (second % 20));
extend(sent, readings, readings.length);

const payload = new Uint8Array(51);
const written = [0];
encode(sent, payload, payload.length, written);

const received = newSummary(80);
const p95 = {};
decode(received, payload, written[0]);
estimate(received, 0.95, p95);
console.log(`p95 is ${p95.value}, and certainly from ${p95.lower} to ${p95.upper}`);

payload[5] ^= 1;
try {
  decode(received, payload, written[0]);
} catch (error) {
  console.log(`refused: ${error.message}`);
}
