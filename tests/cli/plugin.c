// A hipDNN engine plugin with three engines, of which two apply. Its one operation swaps the halves of a tensor, and its
// graph is a flatbuffer whose first field is the number of floats. It also takes a real Graph of hipDNN's that
// `identity.h` can read. The variable BROKEN chooses a way to misbehave.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "foreign_kernel.h"
#include "identity.h"

enum { SUCCESS, BAD_PARAM, INVALID_VALUE, INTERNAL_ERROR, NOT_APPLICABLE = 5 };
enum { X_UID = 11, Y_UID = 12 };

typedef struct { const void* ptr; size_t size; } Data;
typedef struct { int64_t uid; void* ptr; } Buffer;
typedef struct { hipStream_t stream; } Handle;
typedef struct { int64_t floats; Data graph; Identity identity; } Context;

// The last is the published FNV-1a hash of "foobar".
static const int64_t ENGINES[] = {-2, 40, (int64_t)0x85944171f73967e8};
static __thread char own_error[2048];
static char shared_error[2048];

static int broken(const char* way) { return !strcasecmp(getenv("BROKEN") ?: "", way); }
static char* error_text(void) { return broken("shared_error") ? shared_error : own_error; }

// With BROKEN=<function>/<argument>, that null gets the wrong code.
static int refuse(const char* function, const char* argument) {
  snprintf(error_text(), 2048, "%s/%s", strstr(function, "Plugin") + strlen("Plugin"), argument);
  return broken(error_text()) ? INVALID_VALUE : BAD_PARAM;
}
#define NEED(argument) \
  if (!argument) return refuse(__func__, #argument)

// Every flatbuffer of our own is a table of one int64.
static const unsigned char TABLE[24] = {12, 0, 0, 0, 0, 0, 6, 0, 12, 0, 4, 0, 6};
static int64_t field_of(const Data* data) { return data->size == sizeof TABLE ? ((const int64_t*)data->ptr)[2] : 0; }
static Data table_of(int64_t field) {
  int64_t* table = memcpy(malloc(sizeof TABLE), TABLE, sizeof TABLE);
  table[2] = field;
  return (Data){table, sizeof TABLE};
}

static int release(Data* data) {
  free((void*)data->ptr);
  if (!broken("details_not_cleared")) *data = (Data){0};
  return SUCCESS;
}

int hipdnnPluginGetName(const char** name) { NEED(name); return *name = broken("nameless") ? NULL : "swap", SUCCESS; }
int hipdnnPluginGetVersion(const char** version) { NEED(version); return *version = "1.0.0", SUCCESS; }
int hipdnnPluginGetType(int* kind) { NEED(kind); return *kind = broken("heuristic") ? 2 : 1, SUCCESS; }
int hipdnnPluginSetLoggingCallback(void (*callback)(int, const char*)) {
  NEED(callback);
  return callback(0, "swap: logging is on"), SUCCESS;
}

void hipdnnPluginGetLastErrorString(const char** text) {
  if (text || broken("error_through_null")) *text = broken("no_error") ? "" : error_text();
}

int hipdnnEnginePluginGetAllEngineIds(int64_t* ids, uint32_t room, uint32_t* count) {
  if (room) NEED(ids);
  NEED(count);
  uint32_t written = room >= 3 || (room && broken("ids_overrun")) ? 3 : room;
  for (uint32_t i = 0; i < written; i++) ids[i] = ENGINES[broken("ids_repeated") ? 0 : i];
  *count = room && !broken("old_count") ? written : 3;
  if (ids && broken("count_is_written")) *count = written;
  return SUCCESS;
}

static int alive, destroyed;

int hipdnnEnginePluginCreate(Handle** handle) {
  static Handle* only;
  NEED(handle);
  if (*handle && broken("keeps_variable")) return SUCCESS;
  if (destroyed && broken("creates_once")) return INTERNAL_ERROR;
  *handle = only = alive++ && broken("one_handle") ? only : calloc(1, sizeof **handle);
  return SUCCESS;
}

int hipdnnEnginePluginDestroy(Handle* handle) {
  NEED(handle);
  alive--, destroyed++, free(handle);
  return broken("destroy_fails") ? INTERNAL_ERROR : SUCCESS;
}

int hipdnnEnginePluginSetStream(Handle* handle, hipStream_t stream) {
  NEED(handle);
  if (broken(stream ? "refuses_streams" : "refuses_null_stream")) return BAD_PARAM;
  return handle->stream = stream, SUCCESS;
}

int hipdnnEnginePluginGetApplicableEngineIds(Handle* handle, const Data* graph, int64_t* ids, uint32_t room,
                                             uint32_t* count) {
  NEED(handle); NEED(graph); NEED(count);
  if (room) NEED(ids);
  if (graph->size > sizeof TABLE && !identity_in(graph->ptr).rank) return *count = 0, SUCCESS;
  for (uint32_t i = 0; i < room && i < 2; i++) ids[i] = ENGINES[i] + (i && broken("unknown_engine"));
  return *count = room == 1 && broken("applicable_count_is_written") ? 1 : 2, SUCCESS;
}

int hipdnnEnginePluginGetEngineDetails(Handle* handle, int64_t id, const Data* graph, Data* details) {
  NEED(handle); NEED(graph); NEED(details);
  return *details = table_of(broken("details_of_the_first") ? ENGINES[0] : id), SUCCESS;
}

int hipdnnEnginePluginDestroyEngineDetails(Handle* handle, Data* details) {
  NEED(handle); NEED(details);
  return release(details);
}

int hipdnnEnginePluginGetWorkspaceSize(Handle* handle, const Data* config, const Data* graph, size_t* size) {
  NEED(handle); NEED(config); NEED(graph); NEED(size);
  if (!broken("no_size")) *size = 4 * field_of(graph);
  return SUCCESS;
}

int hipdnnEnginePluginCreateExecutionContext(Handle* handle, const Data* config, const Data* graph, Context** context) {
  static Context* only;
  NEED(handle); NEED(config); NEED(graph); NEED(context);
  int64_t engine = number(follow(config->ptr), 0, 8);
  Identity identity = graph->size > sizeof TABLE ? identity_in(graph->ptr) : (Identity){0};
  if (identity.rank ? engine != ENGINES[0] && engine != ENGINES[1] : engine != ENGINES[0] || !field_of(graph))
    return INVALID_VALUE;
  if (broken("ignores_strides")) memcpy(identity.in.strides, identity.out.strides, sizeof identity.in.strides);
  if (broken("second_engine_stops_short") && engine == ENGINES[1]) identity.dims[0]--;
  *context = only = only && broken("one_context") ? only : malloc(sizeof **context);
  return **context = (Context){field_of(graph), *graph, identity}, SUCCESS;
}

int hipdnnEnginePluginDestroyExecutionContext(Handle* handle, Context* context) {
  NEED(handle); NEED(context);
  return free(context), SUCCESS;
}

#ifndef INCOMPLETE
int hipdnnEnginePluginGetWorkspaceSizeFromExecutionContext(Handle* handle, Context* context, size_t* size) {
  NEED(handle); NEED(context); NEED(size);
  return *size = 4 * context->floats - 4 * broken("workspace_too_small"), SUCCESS;
}
#endif

int hipdnnEnginePluginExecuteOpGraph(Handle* handle, Context* context, char* workspace, const Buffer* buffers,
                                     uint32_t count) {
  NEED(handle); NEED(context); NEED(buffers);
  char *x = NULL, *y = NULL;
  if (context->identity.rank) {
    for (uint32_t i = 0; i < count; i++) {
      if (buffers[i].uid == context->identity.in.uid) x = buffers[i].ptr;
      if (buffers[i].uid == context->identity.out.uid) y = buffers[i].ptr;
    }
    return run_identity(&context->identity, 0, x, y, handle->stream) ? INTERNAL_ERROR : SUCCESS;
  }
  for (uint32_t i = 0; i < count; i++) *(buffers[i].uid == X_UID ? &x : &y) = buffers[i].ptr;
  size_t half = 2 * (broken("borrows_graph") ? field_of(&context->graph) : context->floats);
  hipStream_t stream = handle->stream;
  if (broken("own_stream") && hipStreamCreateWithFlags(&stream, hipStreamNonBlocking)) return INTERNAL_ERROR;
  if (broken("own_kernel")) return launch_foreign_kernel(stream) ? INTERNAL_ERROR : SUCCESS;
  int failed = hipMemcpyAsync(workspace, x, 2 * half, hipMemcpyDeviceToDevice, stream) ||
               hipMemcpyAsync(y, workspace + half, half, hipMemcpyDeviceToDevice, stream) ||
               hipMemcpyAsync(y + half, workspace, half + 4 * broken("output_overrun"), hipMemcpyDeviceToDevice, stream);
  if (broken("wrong_value")) failed |= hipMemsetAsync(y + 4, 0, 4, stream);
  if (broken("spoils_input")) failed |= hipMemsetAsync(x, 0, 4, stream);
  if (broken("waits") || broken("own_stream")) failed |= hipStreamSynchronize(stream);
  return failed ? INTERNAL_ERROR : SUCCESS;
}

#ifndef WITHOUT_OPTIONAL
int hipdnnPluginGetApiVersion(const char** version) { NEED(version); return *version = getenv("API") ?: "1.4.0", SUCCESS; }

int hipdnnEnginePluginGetEngineName(int64_t id, const char** name) {
  NEED(name);
  if (id != ENGINES[2] || broken("names_none")) return broken("declines_wrongly") ? BAD_PARAM : NOT_APPLICABLE;
  return *name = broken("null_name") ? NULL : broken("renamed") ? "Foobar" : "foobar", SUCCESS;
}

int hipdnnEnginePluginSerializeExecutionContext(Handle* handle, Context* context, Data* serialized) {
  NEED(handle); NEED(context); NEED(serialized);
  return *serialized = table_of(context->floats >> broken("lossy_context")), SUCCESS;
}

int hipdnnEnginePluginDestroySerializedExecutionContext(Handle* handle, Data* serialized) {
  NEED(handle); NEED(serialized);
  return release(serialized);
}

int hipdnnEnginePluginCreateExecutionContextFromSerialized(Handle* handle, const Data* serialized, Context** context) {
  NEED(handle); NEED(serialized); NEED(context);
  *context = malloc(sizeof **context);
  return **context = (Context){field_of(serialized)}, SUCCESS;
}
#endif
