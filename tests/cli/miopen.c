// As much of MIOpen as the leaves for its tuning policy call. The variable BROKEN chooses a way to misbehave.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SUCCESS = 0, BAD_PARM = 3 };

static int broken(const char* way) { return !strcmp(getenv("BROKEN") ?: "", way); }
static void note(const char* function) {
  if (getenv("MIOPEN_ENABLE_LOGGING") && !broken(function)) fprintf(stderr, "miopenStatus_t %s(...){\n", function);
}

int miopenCreate(int** handle) {
  *handle = malloc(sizeof(int));
  return **handle = broken("initial") ? 3 : 1, SUCCESS;
}

int miopenDestroy(int* handle) { return free(handle), SUCCESS; }
int miopenCreateTensorDescriptor(void** descriptor) { return note(__func__), SUCCESS; }
int miopenDestroyTensorDescriptor(void* descriptor) { return SUCCESS; }

int miopenSetTuningPolicy(int* handle, int policy) {
  note(__func__);
  if (!handle) return broken("null_handle") ? SUCCESS : BAD_PARM;
  int is_known = 1 <= policy && policy <= 5 + broken("takes_six");
  if (is_known ? !(policy == 1 && broken("ignores_none")) : broken("refusal_sets")) *handle = policy;
  return is_known ? SUCCESS : BAD_PARM;
}

int miopenGetTuningPolicy(int* handle, int* policy) {
  note(__func__);
  if (!handle) return broken("null_handle") ? SUCCESS : BAD_PARM;
  if (!policy && !broken("null_output")) return BAD_PARM;
  return *policy = *handle, SUCCESS;
}
