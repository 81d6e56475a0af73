// Preloaded, it fills each small block that is freed and never gives it out again. A packet that is sent after it was
// freed is then always malformed, whatever else the heap has been used for.
#include <malloc.h>
#include <string.h>

void __libc_free(void* block);

void free(void* block) {
  size_t bytes = malloc_usable_size(block);
  if (block && bytes <= 512) memset(block, 0xa5, bytes);
  else __libc_free(block);
}
