/* The host on Windows. There is no timer signal, so a second thread watches the bot and reports for it. */
#include <winsock2.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>

enum { LINKED_BASE = 0x400000, WATCH_MILLISECONDS = 2 };

static SOCKET channel;
static HANDLE bot_thread, output, input, woken;
static CONTEXT *volatile crashed_at;
static const char *volatile fault_kind, *volatile detail = "";
/* Whichever thread clears this writes the move's report. */
static volatile LONG watching;

/* The game's seed decides rand, whatever the bot seeds it with, and "cls" or "pause" runs nothing. */
void __real_srand(unsigned seed);
void __wrap_srand(unsigned seed) { (void)seed; }
int __wrap_system(const char *command) { return (void)command, 0; }

static double now(void) {
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / frequency.QuadPart;
}

static double cpu_now(void) {
    FILETIME unused, kernel, user;
    GetThreadTimes(bot_thread, &unused, &unused, &kernel, &user);
    double high = (double)kernel.dwHighDateTime + user.dwHighDateTime;
    return (high * 4294967296.0 + kernel.dwLowDateTime + user.dwLowDateTime) / 1e7;
}

/* CPU time moves in steps of 16 ms here, so a bot is never late before it is so by the clock. */
static int is_late(void) { return 1e6 * (now() - began) > question.microseconds && !microseconds_left(); }

static long read_some(char *into, size_t size) { return recv(channel, into, size, 0); }
static long write_some(const char *from, size_t size) { return send(channel, from, size, 0); }

static DWORD waiting_in(HANDLE pipe) {
    DWORD size = 0;
    PeekNamedPipe(pipe, NULL, 0, NULL, &size, NULL);
    return size;
}

static void collect_printed(void) {
    static char text[4096];
    for (DWORD left = waiting_in(output), size; left; left -= size) {
        if (!ReadFile(output, text, left < sizeof text ? left : sizeof text, &size, NULL)) return;
        keep_printed(text, size);
    }
}

/* Standard input holds one byte, which is gone once the bot has tried to read. */
static const char *misuse(void) {
    return waiting_in(output) > PRINTED_FLOOD ? "flood" : waiting_in(input) ? NULL : "input";
}

/* Leave the report to the other thread, since endless recursion leaves no stack to write it with. */
static void fail(const char *what, const char *more) {
    detail = more, fault_kind = what;
    SetEvent(woken);
    Sleep(INFINITE);
}

static void begin_watch(int microseconds) {
    InterlockedExchange(&watching, 1);
    SetEvent(woken);
}

static void end_watch(void) {
    const char *wrong = is_late() ? "late" : misuse();
    if (wrong) fail(wrong, "");
    if (!InterlockedExchange(&watching, 0)) Sleep(INFINITE);
    collect_printed();
}

static unsigned long in_file(uintptr_t address) {
    uintptr_t offset = address - (uintptr_t)GetModuleHandle(NULL);
    return offset < 1u << 30 ? LINKED_BASE + offset : 0;
}

static void add_trace(void) {
#ifdef __x86_64__
    CONTEXT frame = {.ContextFlags = CONTEXT_FULL};
    if (!waiting_in(input)) return; /* the bot has gone on since it read */
    if (crashed_at) frame = *crashed_at;
    else if (!GetThreadContext(bot_thread, &frame)) return;
    for (int depth = 0; depth < DEEPEST && frame.Rip; depth++) {
        DWORD64 base, unused;
        void *data;
        PRUNTIME_FUNCTION function = RtlLookupFunctionEntry(frame.Rip, &base, NULL);
        /* A return address may belong to the line after the call. */
        ADD(",%lu", in_file(frame.Rip - !!depth));
        if (function) RtlVirtualUnwind(0, base, frame.Rip, function, &frame, &data, &unused, NULL);
        else if (depth) return;
        else frame.Rip = *(DWORD64 *)frame.Rsp, frame.Rsp += 8;
    }
#endif
}

static DWORD WINAPI watch(void *unused) {
    for (;;) {
        WaitForSingleObject(woken, watching ? WATCH_MILLISECONDS : INFINITE);
        const char *wrong = fault_kind ? fault_kind : !watching ? NULL : is_late() ? "late" : misuse();
        if (wrong && (InterlockedExchange(&watching, 0) || fault_kind)) {
            SuspendThread(bot_thread);
            collect_printed();
            /* The game ends this process. If it ended itself, Windows might drop the report. */
            report_fault(wrong, detail);
            return 0;
        }
    }
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    DWORD code = exception->ExceptionRecord->ExceptionCode;
    if (code >> 28 != 0xC) return EXCEPTION_CONTINUE_SEARCH; /* not an error of the system's */
    crashed_at = exception->ContextRecord;
    if (code == EXCEPTION_INT_DIVIDE_BY_ZERO || code == EXCEPTION_INT_OVERFLOW) fail("crash", "SIGFPE");
    fail("crash", code == EXCEPTION_ILLEGAL_INSTRUCTION ? "SIGILL" : "SIGSEGV");
    return EXCEPTION_CONTINUE_SEARCH;
}

static void on_abort(int number) { fail("crash", "SIGABRT"); }
static void on_leaving(void) { fail("exit", ""); }

static void take_over_streams(void) {
    int out[2], in[2];
    if (_pipe(out, 2 * PRINTED_FLOOD, _O_BINARY) || _pipe(in, 16, _O_BINARY)) _exit(2);
    _dup2(out[1], 1), _dup2(out[1], 2), _dup2(in[0], 0);
    _write(in[1], "\n", 1);
    output = (HANDLE)_get_osfhandle(out[0]), input = (HANDLE)_get_osfhandle(in[0]);
    /* Reading must end and not wait, or looking into the pipe would wait too. */
    _close(in[1]);
    setvbuf(stdout, NULL, _IONBF, 0);
    setvbuf(stderr, NULL, _IONBF, 0);
}

static SOCKET given_channel(void) {
    WSADATA unused;
    WSAPROTOCOL_INFOW shared;
    DWORD size;
    WSAStartup(MAKEWORD(2, 2), &unused);
    if (!ReadFile(GetStdHandle(STD_INPUT_HANDLE), &shared, sizeof shared, &size, NULL)) _exit(2);
    return WSASocketW(AF_INET, SOCK_STREAM, IPPROTO_TCP, &shared, 0, WSA_FLAG_OVERLAPPED);
}

static void prepare(unsigned seed) {
    HANDLE self = GetCurrentProcess();
    channel = given_channel();
    __real_srand(seed);
    take_over_streams();
    DuplicateHandle(self, GetCurrentThread(), self, &bot_thread, 0, FALSE, DUPLICATE_SAME_ACCESS);
    woken = CreateEvent(NULL, FALSE, FALSE, NULL);
    CreateThread(NULL, 0, watch, NULL, 0, NULL);
    AddVectoredExceptionHandler(0, on_exception);
    signal(SIGABRT, on_abort);
    atexit(on_leaving);
}
