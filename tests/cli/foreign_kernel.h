// A kernel that the suite knows nothing of, compiled as the program runs.
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
#include <stdlib.h>

static int launch_foreign_kernel(hipStream_t stream) {
  static const char* source = "extern \"C\" __global__ void stranger() {}";
  static const char* options[] = {"--offload-arch=gfx90a"};
  hiprtcProgram program;
  hipModule_t module;
  hipFunction_t kernel;
  size_t size;
  char* code;
  return hiprtcCreateProgram(&program, source, "stranger.hip", 0, 0, 0) || hiprtcCompileProgram(program, 1, options) ||
         hiprtcGetCodeSize(program, &size) || hiprtcGetCode(program, code = malloc(size)) ||
         hipModuleLoadData(&module, code) || hipModuleGetFunction(&kernel, module, "stranger") ||
         hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, stream, 0, 0);
}
