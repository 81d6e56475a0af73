// Links AMD's real library, and overrides a few functions to misbehave. A macro chooses how.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define REAL(name) ((int (*)())dlsym(RTLD_NEXT, #name))
#define REAL_OF(macro) REAL(macro)

static int corrupted;

// Whether this is the first time that any process has asked.
static int first_time(const char* mark) { return open(mark, O_CREAT | O_EXCL, 0600) >= 0; }

static void hang(void) {
  signal(SIGTERM, SIG_IGN);
  fork();
  first_time("hanging");
  for (;;) pause();
}

// As ROCr does. The file gets a byte for each.
static void gpu_fault(void) {
  write(open("faults", O_CREAT | O_WRONLY | O_APPEND, 0600), "x", 1);
  fputs("Memory access fault by GPU node-1 (Agent handle: 0x10) on address (nil). Reason: Unknown.\n", stderr);
  abort();
}

int hipGraphNodeFindInClone(void* found, void* original, void* clone) {
#if defined CRASH
  *(volatile int*)0 = 0;
#elif defined CRASH_LEAVING_A_CHILD
  if (fork() == 0) hang();
  abort();
#elif defined HANG
  hang();
#elif defined HANG_ONCE
  if (access("hanging", F_OK)) hang();
#elif defined EXIT
  exit(0);
#elif defined JUNK
  for (int count = 0; count < 300000; count++) putc(count * 7, count % 2 ? stdout : stderr);
  fflush(stdout);
  fputs("\x1b[31m]]></failure></testcase><testcase name=\"forged\"/>\xef\xbf\xbe```\n", stderr);
  return 999;
#elif defined SHOW_CORE_SETTINGS
  struct rlimit limit;
  getrlimit(RLIMIT_CORE, &limit);
  fprintf(stderr, "limit %lu, disabled %s\n", limit.rlim_cur, getenv("HSA_DISABLE_COREDUMP_ON_EXCEPTION"));
  return 999;
#elif defined FLAKY
  if (first_time("flaked")) return 999;
#elif defined SOMETIMES
  // Every third call passes, whichever process makes it.
  int calls = open("calls", O_CREAT | O_WRONLY | O_APPEND, 0600);
  if (write(calls, "x", 1) && lseek(calls, 0, SEEK_CUR) % 3) return 999;
#endif
  corrupted = 1;
  return REAL(hipGraphNodeFindInClone)(found, original, clone);
}

#if defined CORRUPT
int hipGraphDestroyNode(void* node) { return corrupted ? 999 : REAL(hipGraphDestroyNode)(node); }
#elif defined STICKY_ERROR
int hipGraphDestroyNode(void* node) { return corrupted ? 719 : REAL(hipGraphDestroyNode)(node); }
int hipGetLastError(void) { return corrupted ? 719 : REAL(hipGetLastError)(); }
#elif defined LATE_GPU_FAULT
int hipGetLastError(void) { return corrupted ? gpu_fault(), 0 : REAL(hipGetLastError)(); }
#elif defined CRASH_AT_EXIT
__attribute__((destructor)) static void at_exit(void) { abort(); }
#elif defined ABORT_AT_EXIT_AFTER_A_LAUNCH
int hipGraphLaunch(void* exec, void* stream) { return atexit(abort), REAL(hipGraphLaunch)(exec, stream); }
#elif defined MODEST_DEVICE
int hipDeviceCanAccessPeer(int* can) { return *can = 0, 0; }

int hipDeviceGetAttribute(int* value, int which, int device) {
  enum { COOPERATIVE_LAUNCH = 10, IMAGE_SUPPORT = 10014 };
  if (which == COOPERATIVE_LAUNCH || which == IMAGE_SUPPORT) return *value = 0, 0;
  return REAL(hipDeviceGetAttribute)(value, which, device);
}

int hipGetDevicePropertiesR0600(char* properties, int device) {
  enum { TOTAL_MEMORY = 288 };
  int code = REAL(hipGetDevicePropertiesR0600)(properties, device);
  return memset(properties + TOTAL_MEMORY, 0, sizeof(size_t)), code;
}
#elif defined DEVICE_NAME_WITH_A_NEWLINE
int hipGetDevicePropertiesR0600(char* properties, int device) {
  int code = REAL(hipGetDevicePropertiesR0600)(properties, device);
  return strcpy(properties, "GPU\n::error::forged"), code;
}

__attribute__((destructor)) static void at_exit(void) { fputs("bye\n  ::error::forged\n", stderr), abort(); }
#elif defined CRASH_AT_START
__attribute__((constructor)) static void at_start(void) { abort(); }
#elif defined DEAD_DEVICE
int hipSetDevice(int device) { return device == DEAD_DEVICE ? 101 : REAL(hipSetDevice)(device); }
#elif defined NO_PEER_ACCESS
int hipDeviceCanAccessPeer(int* can) { return *can = 0, 0; }
#elif defined LAUNCH
int hipGraphLaunch(void) { LAUNCH; }
#elif defined CRASH_IN
int CRASH_IN(void) { return raise(SIGSEGV); }
#elif defined VERSION
int hipRuntimeGetVersion(int* version) { return *version = VERSION, 0; }
#elif defined BROKEN_COMPILER
int hiprtcCreateProgram(void) { return 11; }
int hiprtcCompileProgram(void) { return 11; }
#elif defined NEW_STREAM_CALL
int hipFrobnicateAsync(void* stream) { return 0; }
#elif defined LEAK
void* volatile lost;
int hipGraphClone(void* clone, void* original) { return lost = malloc(8), REAL(hipGraphClone)(clone, original); }
#elif defined USE_AFTER_FREE
// Unless something overwrites the freed block, it still holds the right answer.
int hipGraphNodeGetType(void* node, int* type) {
  volatile int* block = malloc(64);
  int code = REAL(hipGraphNodeGetType)(node, block + 8);
  free((void*)block);
  return *type = block[8], code;
}
#elif defined LEAK_IN
void* volatile lost;
int LEAK_IN(void* a, void* b, void* c, void* d) { return lost = LOSE, REAL_OF(LEAK_IN)(a, b, c, d); }
#elif defined BROKEN_BY_A_SWITCH
int hipGraphDestroyNode(void* node) { return getenv("Switch") ? 999 : REAL(hipGraphDestroyNode)(node); }
#elif defined MENDED
int hipCtxGetCurrent(void* context) { return context ? REAL(hipCtxGetCurrent)(context) : 1; }
#elif defined FOREIGN_KERNEL
void __hipRegisterFunction(void* module, void* stub, char* name, char* again, int limit) {
  char* stranger = "cts_stranger";
  REAL(__hipRegisterFunction)(module, stub, stranger, stranger, limit, 0, 0, 0, 0, 0);
}

int hiprtcCompileProgram(void* program, int count, char** options) {
  char* renaming[] = {options[0], "-Dcts_nothing=cts_stranger"};
  return REAL(hiprtcCompileProgram)(program, 2, renaming);
}
#endif

#ifdef NOTE_LOADS
static pid_t loader;

// The file gets a byte for each.
__attribute__((constructor)) static void note_a_load(void) {
  loader = getpid();
  write(open("loads", O_CREAT | O_WRONLY | O_APPEND, 0600), "x", 1);
}
#endif

#if defined OWN_THREAD
static void* idle(void* unused) { for (;;) pause(); }
__attribute__((constructor)) static void start_a_thread(void) { pthread_create(&(pthread_t){0}, 0, idle, 0); }
#elif defined BROKEN_BY_A_FORK
int hipGraphCreate(void* graph, int flags) { return getpid() == loader ? REAL(hipGraphCreate)(graph, flags) : 999; }
#endif
