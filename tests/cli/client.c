// A small program that uses HIP, with a graph or without. It takes MIOpenDriver's flag, so that it can stand in for it.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "foreign_kernel.h"

#define MUST(call) \
  if (call) return fprintf(stderr, #call " failed\n"), 1

static char** arguments;

static char** given(const char* word) {
  for (char** each = arguments; *each; each++)
    if (!strcmp(*each, word)) return each;
  return NULL;
}

// What MIOpenDriver prints with -V 1. Only its conv exits with an error for wrong numbers.
static int verify(int is_right) {
  const char* reference = atoi(getenv("MIOPEN_DRIVER_USE_GPU_REFERENCE") ?: "1") ? "GPU" : "CPU";
  if (given("conv")) printf(is_right ? "Forward Convolution Verifies OK on %s reference\n" : "FAILED\n", reference);
  if (given("bnorm")) puts(is_right ? "Forward Batch Norm Verifies on CPU and GPU." : "verification FAILED on output");
  if (given("activ")) puts("Forward Activation Verifies on CPU and GPU");
  if (given("activ") && is_right) puts("Backward Activation Verifies on CPU and GPU");
  return given("conv") && !is_right;
}

int main(int count, char** words) {
  arguments = words;
  const char* manner = getenv("MANNER") ?: "";
  if (given("--help")) return puts(strcmp(manner, "old") ? "--use_hip_graph" : "--verify"), 0;
  int uses_graph = given("--use_hip_graph") && atoi(given("--use_hip_graph")[1]);
  if (!strcmp(manner, "contrary")) uses_graph = !uses_graph;
  if (!strcmp(manner, "short_of_workspace")) fputs("MIOpen(HIP): Warning [IsEnoughWorkspace] too small\n", stderr);

  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t exec;
  unsigned char *memory, byte = 0;
  int devices, version;
  MUST(hipGetDeviceCount(&devices) || hipRuntimeGetVersion(&version));
  MUST(hipStreamCreate(&stream) || hipMalloc((void**)&memory, 64));
  if (uses_graph) MUST(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  MUST(hipMemsetAsync(memory, 7, 64, stream));
  if (uses_graph) {
    MUST(hipStreamEndCapture(stream, &graph) || hipGraphInstantiateWithFlags(&exec, graph, 0));
    MUST(hipGraphLaunch(exec, stream) || hipGraphLaunch(exec, stream) || hipGraphLaunch_spt(exec, stream));
    if (!strcmp(manner, "ignores_a_failed_launch")) MUST(!hipGraphLaunch(NULL, stream));
  }
  if (given("--kernel")) MUST(launch_foreign_kernel(stream));
  MUST(hipStreamSynchronize(stream) || hipMemcpy(&byte, memory + 63, 1, hipMemcpyDeviceToHost));
  printf("read %d from HIP %d, which shows %d device\n", byte, version / 10000000, devices);
  fflush(stdout);
  while (given("--hang")) pause();
  return given("-V") && atoi(given("-V")[1]) ? verify(strcmp(manner, "wrong_numbers")) : 0;
}
