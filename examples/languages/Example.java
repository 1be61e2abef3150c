import com.sun.jna.Library;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.Structure;
import com.sun.jna.ptr.DoubleByReference;
import com.sun.jna.ptr.LongByReference;
import com.sun.jna.ptr.PointerByReference;
import java.util.stream.IntStream;

/** Calls midq from Java, through JNA. See docs/languages.md. */
public final class Example {
    /** A size_t is a long, as on every 64-bit system. */
    public interface Midq extends Library {
        int OK = 0;
        int METHOD_LINEAR = 13;
        int FOCUS_EVEN = 0;

        String midq_version();
        String midq_status_message(int status);
        int midq_f64_quantile(double[] data, long len, double p, int method, DoubleByReference out);
        long midq_i32_summary_bytes(long capacity);
        int midq_i32_summary_init(Pointer storage, long bytes, int focus, PointerByReference out);
        int midq_i32_summary_extend(Pointer summary, int[] data, long len);
        int midq_i32_summary_encode(Pointer summary, byte[] out, long budget, LongByReference written);
        int midq_i32_summary_decode(Pointer summary, byte[] bytes, long len);
        int midq_i32_summary_quantile(Pointer summary, double p, Estimate out);
    }

    @Structure.FieldOrder({"value", "lower", "upper", "rankError"})
    public static final class Estimate extends Structure {
        public int value;
        public int lower;
        public int upper;
        public double rankError;
    }

    private static final Midq MIDQ = Native.load("midq", Midq.class);

    private static void check(int status) {
        if (status != Midq.OK) {
            throw new IllegalArgumentException(MIDQ.midq_status_message(status));
        }
    }

    /** A summary's handle is the address of its storage, so the one object serves as both. */
    private static Memory newSummary(long capacity) {
        Memory storage = new Memory(MIDQ.midq_i32_summary_bytes(capacity));
        check(MIDQ.midq_i32_summary_init(storage, storage.size(), Midq.FOCUS_EVEN, new PointerByReference()));
        return storage;
    }

    public static void main(String[] arguments) {
        System.out.println("midq " + MIDQ.midq_version());

        double[] latencies = {12, 48, 15, 11, 230, 14};
        DoubleByReference p90 = new DoubleByReference();
        check(MIDQ.midq_f64_quantile(latencies, latencies.length, 0.9, Midq.METHOD_LINEAR, p90));
        System.out.printf("p90 is %.1f%n", p90.getValue());

        try (Memory sent = newSummary(80); Memory received = newSummary(80)) {
            int[] readings = IntStream.range(0, 3600).map(second -> 500 + second % 20).toArray();
            check(MIDQ.midq_i32_summary_extend(sent, readings, readings.length));

            byte[] payload = new byte[51];
            LongByReference written = new LongByReference();
            check(MIDQ.midq_i32_summary_encode(sent, payload, payload.length, written));

            Estimate p95 = new Estimate();
            check(MIDQ.midq_i32_summary_decode(received, payload, written.getValue()));
            check(MIDQ.midq_i32_summary_quantile(received, 0.95, p95));
            System.out.printf("p95 is %d, and certainly from %d to %d%n", p95.value, p95.lower, p95.upper);

            payload[5] ^= 1;
            try {
                check(MIDQ.midq_i32_summary_decode(received, payload, written.getValue()));
            } catch (IllegalArgumentException error) {
                System.out.println("refused: " + error.getMessage());
            }
        }
    }
}
