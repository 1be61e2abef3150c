// Memory that shows a stray access even by code that no sanitizer has compiled, and calls that survive one.
#pragma once
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include "values.hpp"

// Which end of a block touches a page that may not be accessed. The other end has guard bytes.
enum class Flush { Start, End };

// Pages between two forbidden ones, mapped a second time for reading alone.
class Fenced {
  public:
    static constexpr size_t SIZE = 1 << 19;

    Fenced() {
        const int file = memfd_create("fenced", 0);
        if (file < 0 || ftruncate(file, SIZE)) abort();
        writable = map(file, PROT_READ | PROT_WRITE);
        read_only = map(file, PROT_READ);
        close(file);
    }

    // Where a block of this size goes.
    Byte *place(size_t size, size_t align, Flush flush) const {
        if (size > SIZE / 2) abort();
        return flush == Flush::Start ? writable : writable + (SIZE - size) / align * align;
    }

    Byte *for_reading(Byte *block) const { return read_only + (block - writable); }

    void guard(Byte *block, size_t size) const {
        memset(block - before(block), GUARD, before(block));
        memset(block + size, GUARD, after(block + size));
    }

    bool is_guarded(const Byte *block, size_t size) const {
        static const Bytes guard(MARGIN, GUARD);
        return !memcmp(block - before(block), guard.data(), before(block)) &&
               !memcmp(block + size, guard.data(), after(block + size));
    }

  private:
    static constexpr size_t FENCE = 1 << 16, MARGIN = 256;
    static constexpr Byte GUARD = 0xa5;
    Byte *writable, *read_only;

    static Byte *map(int file, int access) {
        void *fenced = mmap(nullptr, SIZE + 2 * FENCE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (fenced == MAP_FAILED) abort();
        void *pages = mmap(static_cast<Byte *>(fenced) + FENCE, SIZE, access, MAP_SHARED | MAP_FIXED, file, 0);
        if (pages == MAP_FAILED) abort();
        return static_cast<Byte *>(pages);
    }

    size_t before(const Byte *start) const { return std::min<size_t>(MARGIN, start - writable); }
    size_t after(const Byte *end) const { return std::min<size_t>(MARGIN, writable + SIZE - end); }
};

namespace trap {

inline sigjmp_buf resume;
// How many periods have begun during the present call, or -1 between calls.
inline volatile sig_atomic_t periods = -1;

inline void on_signal(int number) {
    if (periods < 0 && number != SIGVTALRM) signal(number, SIG_DFL), raise(number);
    if (periods >= 0 && (number != SIGVTALRM || ++periods == 2)) siglongjmp(resume, number);
}

// From here on, a call ends if it crashes or has the processor for a whole period of this many seconds.
inline void install(time_t seconds) {
    struct sigaction action = {};
    action.sa_handler = on_signal;
    action.sa_flags = SA_NODEFER | SA_RESTART;
    for (int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGVTALRM}) sigaction(number, &action, nullptr);
    const itimerval period = {{seconds, 0}, {seconds, 0}};
    setitimer(ITIMER_VIRTUAL, &period, nullptr);
}

// Returns what ended the call, or null if it returned.
inline const char *call(const Function &function, void *const *at, midq_status &status) {
    const char *ending = nullptr;
    switch (sigsetjmp(resume, 0)) {
        case 0: periods = 0, status = function.call(at); break;
        case SIGVTALRM: ending = "did not return"; break;
        case SIGSEGV: ending = "touched forbidden memory"; break;
        default: ending = "crashed";
    }
    periods = -1;
    return ending;
}

} // namespace trap
