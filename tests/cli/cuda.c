// Just enough of CUDA's driver, runtime and NVRTC for a few leaves. It is compiled against the real headers, so it
// takes its arguments as that version of CUDA does.
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined DRIVER
CUresult cuInit(unsigned flags) { return getenv("NO_GPU") ? CUDA_ERROR_NO_DEVICE : flags ? CUDA_ERROR_INVALID_VALUE : 0; }
CUresult cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags) { return device ? CUDA_ERROR_INVALID_DEVICE : 0; }
CUresult cuCtxGetDevice(CUdevice* device) { return *device = 0, 0; }
CUresult cuDriverGetVersion(int* version) { return *version = 13000, 0; }
CUresult cuDeviceGet(CUdevice* device, int index) { return *device = index, 0; }
CUresult cuDeviceGetName(char* name, int size, CUdevice device) { return strcpy(name, "Stand-in GPU"), 0; }
CUresult cuDeviceTotalMem(size_t* bytes, CUdevice device) { return *bytes = 1 << 30, 0; }
CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device) {
  return *value = attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR ? 9 : 0, 0;
}

#elif defined COMPILER
int nvrtcCreateProgram(void) { return 0; }
int nvrtcCompileProgram(void* program, int count, char** options) { return strcmp(options[0], "--gpu-architecture=sm_90"); }
int nvrtcGetCUBINSize(void* program, size_t* size) { return *size = 1, 0; }
int nvrtcGetCUBIN(void) { return 0; }
int nvrtcDestroyProgram(void) { return 0; }

#else
static cudaError_t sticky;

__attribute__((constructor)) static void count_start(void) {
  FILE* starts = fopen("starts", "a");
  fputc('.', starts);
  fclose(starts);
}

void* __cudaRegisterFatBinary(void* image) { return image; }
void __cudaRegisterFatBinaryEnd(void) {}
void __cudaRegisterFunction(void) {}
void __cudaRegisterVar(void) {}
cudaError_t cudaRuntimeGetVersion(int* version) { return *version = CUDART_VERSION, 0; }
cudaError_t cudaGetDeviceCount(int* count) { return *count = 1, 0; }
cudaError_t cudaSetDevice(int device) { return 0; }
cudaError_t cudaGetDevice(int* device) { return *device = 0, 0; }
cudaError_t cudaMalloc(void** address, size_t bytes) { return *address = malloc(bytes), 0; }
cudaError_t cudaHostAlloc(void** address, size_t bytes, unsigned flags) { return cudaMalloc(address, bytes); }
// As on a GPU, a thread learns of another's fault only when it waits.
cudaError_t cudaGetLastError(void) { return 0; }
// A fault shows only after the leaf's last wait, so the leaf that caused it passes.
static cudaError_t pending;
cudaError_t cudaDeviceSynchronize(void) {
  cudaError_t before = sticky;
  sticky = pending;
  return before;
}

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
  if (sticky) return sticky;
  if (flags && getenv("FAULT")) pending = cudaErrorIllegalAddress;
  if (!graph || flags) return cudaErrorInvalidValue;
  return *graph = malloc(1), 0;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) { return graph ? 0 : cudaErrorInvalidValue; }

#if CUDART_VERSION >= 13000
#define EDGE_DATA cudaGraphEdgeData* data,
#else
#define EDGE_DATA
#endif
cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to, EDGE_DATA size_t* count) {
  return *count = 0, 0;
}
cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) { return *count = 0, 0; }
cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) { return *count = 0, 0; }
#endif
