// The test kernels, for hiprtc and NVRTC alike. Each has a twin in twins.rs that must do the same.

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;

struct Wide {
  u32 words[9];
};

struct Bulk {
  u32 words[900];
};

extern "C" {
__device__ u32 cts_global[64];
__constant__ u32 cts_constant[64];
}

static __device__ u32 thread_index() {
  u32 block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  return ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

static __device__ u64 nanoseconds() {
#ifdef __CUDA_ARCH__
  u64 time;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
  return time;
#else
  // 100 MHz on current GPUs. A slower clock only holds a node back for longer.
  return wall_clock64() * 10;
#endif
}

extern "C" __global__ void cts_nothing() {}

extern "C" __global__ void cts_affine(u32* data, u32 count, u32 factor, u32 addend) {
  u32 index = thread_index();
  if (index < count) data[index] = data[index] * factor + addend;
}

extern "C" __global__ void cts_geometry(u32* out) {
  if (thread_index() == 0) {
    out[0] = gridDim.x;
    out[1] = gridDim.y;
    out[2] = gridDim.z;
    out[3] = blockDim.x;
    out[4] = blockDim.y;
    out[5] = blockDim.z;
  }
  atomicAdd(&out[6], 1u);
}

extern "C" __global__ void cts_echo(u8 first, u32* out, u16 second, u64 third, Wide fourth, u8 fifth) {
  if (thread_index() != 0) return;
  out[0] = first;
  out[1] = second;
  out[2] = (u32)third;
  out[3] = (u32)(third >> 32);
  for (int word = 0; word < 9; word++) out[4 + word] = fourth.words[word];
  out[13] = fifth;
}

// A kernel that is held first waits for the host to open its gate, so that a slow launch does not outlast the hold.
static __device__ void start_stamp(u32* clock, u32* stamp, u32 hold_microseconds, const volatile u32* gate) {
  stamp[0] = atomicAdd(clock, 1u) + 1;
  u64 start = nanoseconds(), hold = (hold_microseconds + stamp[3]) * 1000ull;
  // The counts end the waits even if the clock stands still. The gate stays shut if the launch waits for this kernel.
  for (u32 spins = 0; spins < 1000000 && stamp[3] && gate && *gate && nanoseconds() - start < 20000000; spins++) {
  }
  start = nanoseconds();
  for (u32 spins = 0; spins < 20000000 && nanoseconds() - start < hold; spins++) {
  }
}

static __device__ void end_stamp(u32* clock, u32* stamp) {
  stamp[1] = atomicAdd(clock, 1u) + 1;
  atomicAdd(&stamp[2], 1u);
}

extern "C" __global__ void cts_stamp(u32* clock, u32* stamp, u32 hold_microseconds, const u32* gate) {
  if (thread_index() != 0) return;
  start_stamp(clock, stamp, hold_microseconds, gate);
  end_stamp(clock, stamp);
}

extern "C" __global__ void cts_mix_symbols() {
  u32 index = thread_index();
  if (index < 64) cts_global[index] = cts_global[index] * 3 + cts_constant[index];
}

extern "C" __global__ void cts_fold(u32* total, const u32* data, u32 count) {
  u32 index = thread_index();
  if (index < count) total[index] = total[index] * 3 + data[index];
}

extern "C" __global__ void cts_bulk(u32* out, Bulk bulk) {
  if (thread_index() != 0) return;
  for (int word = 0; word < 900; word++) out[word] = bulk.words[word];
}

// Says whether the launch has at least `wanted` bytes of dynamic shared memory.
extern "C" __global__ void cts_shared(u32* out, u32 wanted) {
  u32 bytes;
#ifdef __CUDA_ARCH__
  asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(bytes));
#else
  // group_segment_size, in HSA's dispatch packet.
  bytes = ((const u32 __attribute__((address_space(4)))*)__builtin_amdgcn_dispatch_ptr())[7];
#endif
  if (thread_index() == 0) *out = bytes >= wanted;
}

// It works after its hold, so that what fails to wait for it reads old values.
extern "C" __global__ void cts_mix(u32* clock, u32* stamp, u32* to, const u32* from, u32 count, u32 add,
                                   const u32* gate) {
  if (thread_index() != 0) return;
  start_stamp(clock, stamp, 0, gate);
  for (u32 index = 0; index < count; index++) to[index] = to[index] * 3 + (from ? from[index] : 0) + add;
  end_stamp(clock, stamp);
}

extern "C" __global__ void cts_matmul(float* to, const float* a, const float* b, u32 m, u32 n, u32 k, u32 transpose_a) {
  u32 index = thread_index(), row = index / n, column = index % n;
  if (row >= m) return;
  float sum = 0;
  for (u32 step = 0; step < k; step++) sum += a[transpose_a ? step * m + row : row * k + step] * b[step * n + column];
  to[index] = sum;
}

extern "C" __global__ void cts_axpby(float* to, const float* from, u32 count, float alpha, float beta) {
  u32 index = thread_index();
  if (index < count) to[index] = alpha * from[index] + beta * to[index];
}

extern "C" __global__ void cts_relu(float* to, const float* from, u32 count) {
  u32 index = thread_index();
  if (index < count) to[index] = from[index] > 0 ? from[index] : 0;
}

// A thread for each column.
extern "C" __global__ void cts_batch_norm(float* to, const float* from, const float* scale, const float* bias, u32 rows,
                                          u32 columns, float epsilon) {
  u32 column = thread_index();
  if (column >= columns) return;
  float mean = 0, variance = 0;
  for (u32 at = column; at < rows * columns; at += columns) mean += from[at] / rows;
  for (u32 at = column; at < rows * columns; at += columns) variance += (from[at] - mean) * (from[at] - mean) / rows;
  float factor = scale[column] / sqrtf(variance + epsilon);
  for (u32 at = column; at < rows * columns; at += columns) to[at] = (from[at] - mean) * factor + bias[column];
}

// These four store their value, with the help of something that the runtime must have set up for them.
extern "C" __global__ void cts_allocate(u32* out, u32 value) {
  volatile u32* word = (volatile u32*)malloc(sizeof(u32));
  if (!word) return;
  *word = value;
  *out = *word;
  free((void*)word);
}

extern "C" __global__ void cts_print(u32* out, u32 value) {
  printf("%s", "");
  *out = value;
}

extern "C" __global__ void cts_spill(u32* out, u32 value) {
  __shared__ volatile u32 shared[64];
  volatile u32 own[256];
  own[value % 256] = value;
  shared[value % 64] = own[value % 256];
  *out = shared[value % 64];
}

// It does nothing unless its blocks could wait for each other. On CUDA that question needs a header, which NVRTC lacks.
extern "C" __global__ void cts_cooperate(u32* out, u32 value) {
#ifndef __CUDA_ARCH__
  if (!__ockl_grid_is_valid()) return;
#endif
  *out = value;
}
