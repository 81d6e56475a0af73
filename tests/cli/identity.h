// Reads a Graph flatbuffer of hipDNN's whose one node is the pointwise identity, and runs it an element at a time.
#include <hip/hip_runtime_api.h>
#include <stdint.h>
#include <string.h>

typedef struct { int64_t uid, strides[8]; } Operand;
// A rank of 0 stands for any other graph.
typedef struct { int64_t rank, dims[8], size, is_host_scalar; Operand in, out; } Identity;

static const char* follow(const char* offset) { return offset + *(const uint32_t*)offset; }

static const char* field(const char* table, int index) {
  const uint16_t* offsets = (const uint16_t*)(table - *(const int32_t*)table);
  return 4 + 2 * index < offsets[0] && offsets[2 + index] ? table + offsets[2 + index] : NULL;
}

static int64_t number(const char* table, int index, size_t size) {
  int64_t value = 0;
  if (field(table, index)) memcpy(&value, field(table, index), size);
  return value;
}

static uint32_t length(const char* table, int index) { return *(const uint32_t*)follow(field(table, index)); }
static const char* items(const char* table, int index) { return follow(field(table, index)) + 4; }

static Identity identity_in(const char* flatbuffer) {
  enum { GRAPH_TENSORS = 4, GRAPH_NODES, NODE_TYPE = 2, NODE_ATTRIBUTES, OPERATION = 0, IN_0 = 5, OUT_0 = 8 };
  enum { UID, DATA_TYPE = 2, STRIDES, DIMS, IS_RUNTIME_PASS_BY_VALUE = 8 };
  enum { POINTWISE = 2, IDENTITY = 23, FLOAT = 1 };
  const char *graph = follow(flatbuffer), *node = follow(items(graph, GRAPH_NODES));
  const char* attributes = follow(field(node, NODE_ATTRIBUTES));
  Identity identity = {.in.uid = number(attributes, IN_0, 8), .out.uid = number(attributes, OUT_0, 8)};
  if (number(node, NODE_TYPE, 1) != POINTWISE || number(attributes, OPERATION, 1) != IDENTITY) return identity;
  for (uint32_t i = 0; i < length(graph, GRAPH_TENSORS); i++) {
    const char* tensor = follow(items(graph, GRAPH_TENSORS) + 4 * i);
    int64_t uid = number(tensor, UID, 8), rank = length(tensor, DIMS);
    if (uid == identity.in.uid) {
      memcpy(identity.in.strides, items(tensor, STRIDES), 8 * rank);
      identity.is_host_scalar = number(tensor, IS_RUNTIME_PASS_BY_VALUE, 1);
    } else if (uid == identity.out.uid) {
      memcpy(identity.out.strides, items(tensor, STRIDES), 8 * rank);
      memcpy(identity.dims, items(tensor, DIMS), 8 * rank);
      identity.rank = rank, identity.size = number(tensor, DATA_TYPE, 1) == FLOAT ? 4 : 2;
    }
  }
  return identity;
}

static int run_identity(const Identity* it, int axis, const char* in, char* out, hipStream_t stream) {
  hipPointerAttribute_t memory;
  if (axis == it->rank && !it->is_host_scalar)
    return hipMemcpyAsync(out, in, it->size, hipMemcpyDeviceToDevice, stream);
  if (axis == it->rank)
    return hipPointerGetAttributes(&memory, in) || memory.type == hipMemoryTypeDevice ||
           hipMemsetD32Async(out, *(const int*)in, 1, stream);
  for (int64_t i = 0; i < it->dims[axis]; i++) {
    const char* next = it->is_host_scalar ? in : in + i * it->in.strides[axis] * it->size;
    if (run_identity(it, axis + 1, next, out + i * it->out.strides[axis] * it->size, stream)) return 1;
  }
  return 0;
}
