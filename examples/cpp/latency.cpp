// Two servers summarise their latencies and send payloads to a monitor, which merges them.
#include <midq.hpp>

#include <array>
#include <cmath>
#include <cstdio>
#include <vector>

using Latencies = midq::Summary<float, 4096>;

static std::vector<float> requests(float typical_ms) {
    std::vector<float> latencies(50000);
    for (size_t i = 0; i < latencies.size(); i++) {
        const float share = (float(i * 7919 % latencies.size()) + 0.5f) / float(latencies.size());
        latencies[i] = -typical_ms * std::log(share);
    }
    return latencies;
}

static int fail(midq::Status status) {
    std::fprintf(stderr, "%s\n", status.message());
    return 1;
}

int main() {
    Latencies fleet(midq::Focus::tails);
    std::vector<float> everything;
    for (const float typical_ms : {10.0f, 25.0f}) {
        Latencies server(midq::Focus::tails);
        for (const float latency : requests(typical_ms)) {
            server.push(latency);
            everything.push_back(latency);
        }
        std::array<uint8_t, 1024> payload;
        const auto written = server.encode(payload);
        if (!written) return fail(written);

        Latencies received;
        if (const auto status = received.decode({payload.data(), *written}); !status) return fail(status);
        if (const auto status = fleet.merge(received); !status) return fail(status);
    }

    for (const double p : {0.5, 0.99, 0.999}) {
        const auto estimate = *fleet.quantile(p);
        const float exact = *midq::quantile_element(everything, p, midq::Method::left);
        std::printf("p%-4g %7.2f ms, certainly %7.2f to %7.2f; exactly %7.2f\n", 100 * p, estimate.value,
                    estimate.lower, estimate.upper, exact);
        if (exact < estimate.lower || exact > estimate.upper) return 1;
    }
}
