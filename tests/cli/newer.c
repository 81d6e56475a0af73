// A HIP library of the future, made of AMD's real one and further imports. With HSA, the library that has them.
#include <stdlib.h>

#ifdef HSA
int hsa_amd_never_called(void) { return 0; }
int hsa_amd_from_the_future(void) { return 0; }
int hsa_amd_ipc_signal_create(void) { return 0; }
#else
int hsa_amd_never_called(void), hsa_amd_from_the_future(void), hsa_amd_ipc_signal_create(void);

int hipGraphNeverCalled(void) { return hsa_amd_never_called(); }

int hipGraphNodeFindInClone(void* found, void* original, void* clone) {
  return getenv("KNOWN_GAP") ? hsa_amd_ipc_signal_create() : hsa_amd_from_the_future();
}
#endif
