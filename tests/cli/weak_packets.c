// Stands between AMD's library and the emulated device, and clears the bits MASK in the header of each packet.
#include <dlfcn.h>
#include <stdint.h>

typedef struct {
  uint32_t kind, features;
  uint16_t (*packets)[32];
  uint64_t doorbell;
  uint32_t size;
} Queue;

static Queue* queues[1024];
static int count;

#define REAL(name) ((int (*)())dlsym(dlopen("libhsa-runtime64.so.1", RTLD_LAZY | RTLD_NOLOAD), #name))

int hsa_queue_create(uint64_t agent, uint32_t size, uint32_t kind, void* on_error, void* data, uint32_t private_bytes,
                     uint32_t group_bytes, Queue** queue) {
  int status = REAL(hsa_queue_create)(agent, size, kind, on_error, data, private_bytes, group_bytes, queue);
  if (status == 0) queues[count++] = *queue;
  return status;
}

void hsa_signal_store_screlease(uint64_t signal, int64_t last) {
  for (int index = 0; index < count; index++) {
    Queue* queue = queues[index];
    for (int64_t at = 0; queue->doorbell == signal && at <= last; at++) queue->packets[at % queue->size][0] &= ~MASK;
  }
  REAL(hsa_signal_store_screlease)(signal, last);
}
