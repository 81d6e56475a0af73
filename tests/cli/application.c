// Small programs for `record` and `check`, of which the first argument names one. With -DREACH, it is not linked to HIP.
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "foreign_kernel.h"

#define MUST(call) \
  if (call) fprintf(stderr, #call " failed\n"), exit(1)

#ifdef REACH
static void* find(const char* name, int asks_hip) {
  void *library = dlopen("libamdhip64.so.7", RTLD_NOW), *found = dlsym(library, name);
  typeof(&hipGetProcAddress) ask = dlsym(library, "hipGetProcAddress");
  if (asks_hip) MUST(ask(name, &found, HIP_VERSION_MAJOR * 100, 0, NULL));
  return found;
}

int main(int count, char** words) {
  hipGraph_t graph;
  int asks_hip = !strcmp(words[1], "hipGetProcAddress");
  MUST(((typeof(&hipGraphCreate))find("hipGraphCreate", asks_hip))(&graph, 0));
  MUST(((typeof(&hipGraphDestroy))find("hipGraphDestroy", asks_hip))(graph));
}
#else
static hipStream_t stream, side;
static hipGraph_t graph;
static hipGraphExec_t exec;
static hipGraphNode_t nodes[4];
static hipEvent_t event;
static char* memory;
static int calls;

static void count_call(void* counter) { ++*(int*)counter; }
static void begin(void) { MUST(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal)); }
static void end(void) { MUST(hipStreamEndCapture(stream, &graph)); }
static void instantiate(void) { MUST(hipGraphInstantiateWithFlags(&exec, graph, 0)); }
static void run(void) { MUST(hipGraphLaunch(exec, stream) || hipStreamSynchronize(stream)); }
static void follow(hipStream_t first, hipStream_t then) { MUST(hipEventRecord(event, first) || hipStreamWaitEvent(then, event, 0)); }
static void capture_fill(int value) {
  begin();
  MUST(hipMemsetAsync(memory, value, 64, stream));
  end();
}
static hipMemsetParams* fill(int at, int value) {
  static hipMemsetParams params;
  return params = (hipMemsetParams){.dst = memory + at, .elementSize = 1, .height = 1, .value = value, .width = 16}, &params;
}

static void kernels(void) {
  MUST(launch_foreign_kernel(stream));
  begin();
  MUST(launch_foreign_kernel(stream) || launch_foreign_kernel(stream));
  end(), instantiate(), run(), run();
}
static void copies(void) {
  char *pinned, back[16] = "";
  MUST(hipHostMalloc((void**)&pinned, 16, 0));
  strcpy(pinned, "a trade secret"), begin();
  MUST(hipMemcpyAsync(memory, pinned, 16, hipMemcpyHostToDevice, stream));
  end(), instantiate(), run();
  MUST(hipMemcpy(back, memory, 16, hipMemcpyDeviceToHost));
  puts(back);
}
static void forked(void) {
  begin();
  MUST(hipMemsetAsync(memory, 1, 64, stream));
  follow(stream, side);
  MUST(hipMemsetAsync(memory, 2, 32, stream) || hipMemsetAsync(memory + 32, 3, 32, side));
  follow(side, stream), end(), instantiate(), run();
}
static void by_hand(void) {
  MUST(hipGraphCreate(&graph, 0) || hipGraphAddEmptyNode(&nodes[0], graph, NULL, 0));
  for (int at = 1; at < 3; at++) MUST(hipGraphAddMemsetNode(&nodes[at], graph, nodes, 1, fill(16 * at, at)));
  MUST(hipGraphAddHostNode(&nodes[3], graph, nodes + 1, 2, &(hipHostNodeParams){count_call, &calls}));
  instantiate(), run();
}
static void setter(void) {
  by_hand();
  MUST(hipGraphExecMemsetNodeSetParams(exec, nodes[1], fill(0, 9)));
  run();
}
static void update(void) {
  hipGraphExecUpdateResult result;
  capture_fill(1), instantiate(), run(), capture_fill(2);
  MUST(hipGraphExecUpdate(exec, graph, nodes, &result));
  run();
}
static void child(void) {
  capture_fill(1);
  hipGraph_t inner = graph;
  MUST(hipGraphCreate(&graph, 0) || hipGraphAddChildGraphNode(nodes, graph, NULL, 0, inner) || hipGraphDestroy(inner));
  instantiate(), run();
}
static void cloned(void) {
  capture_fill(1);
  hipGraph_t original = graph;
  MUST(hipGraphClone(&graph, original) || hipGraphDestroy(original));
  instantiate(), run();
}
static void allocating(void) {
  void* scratch;
  begin();
  MUST(hipMallocAsync(&scratch, 1 << 20, stream) || hipMemsetAsync(scratch, 1, 1 << 20, stream) || hipFreeAsync(scratch, stream));
  end(), instantiate(), run(), run();
}
static void* capture_alone(void* part) {
  hipGraph_t own;
  hipGraphExec_t made;
  MUST(hipStreamBeginCapture(hipStreamPerThread, hipStreamCaptureModeThreadLocal));
  MUST(hipMemsetAsync(part, 1, 16, hipStreamPerThread) || hipStreamEndCapture(hipStreamPerThread, &own));
  MUST(hipGraphInstantiateWithFlags(&made, own, 0) || hipGraphLaunch(made, hipStreamPerThread));
  MUST(hipStreamSynchronize(hipStreamPerThread));
  return NULL;
}
static void threads(void) {
  pthread_t all[4];
  for (int at = 0; at < 4; at++) pthread_create(&all[at], NULL, capture_alone, memory + 16 * at);
  for (int at = 0; at < 4; at++) pthread_join(all[at], NULL);
}

static void crashing(void) { update(), raise(SIGSEGV); }
static void crashing_in_a_call(void) { by_hand(), hipGraphRemoveDependencies(graph, nodes, (hipGraphNode_t[]){NULL}, 1); }
static void waiting(void) { update(), fclose(fopen("ready", "w")), sleep(100); }
static void forking(void) {
  if (!fork()) hipGraphCreate(&graph, 0), _exit(0);
  wait(NULL), exit(7);
}
// It gives two flags, destroys a graph twice, and asks after a capture that it has spoilt.
static void troubled(void) {
  hipStreamCaptureStatus status;
  capture_fill(1);
  hipGraphInstantiateWithFlags(&exec, graph, hipGraphInstantiateFlagAutoFreeOnLaunch | hipGraphInstantiateFlagUseNodePriority);
  MUST(hipGraphDestroy(graph));
  hipGraphDestroy(graph);
  begin(), hipStreamSynchronize(stream), hipStreamEndCapture(stream, &graph), hipStreamIsCapturing(stream, &status);
}

int main(int count, char** words) {
  MUST(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking) || hipStreamCreateWithFlags(&side, hipStreamNonBlocking));
  MUST(hipEventCreate(&event) || hipMalloc((void**)&memory, 64));
#define IS(name) \
  if (!strcmp(words[1], #name)) return name(), 0;
  IS(kernels) IS(copies) IS(forked) IS(by_hand) IS(setter) IS(update) IS(child) IS(cloned) IS(allocating) IS(threads)
  IS(crashing) IS(crashing_in_a_call) IS(waiting) IS(forking) IS(troubled)
  return 2;
}
#endif
