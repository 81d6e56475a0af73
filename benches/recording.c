// Makes many calls of one sort, and prints the nanoseconds that each takes: recording hip|cuda LIBRARY SORT COUNT
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void *library;
static const char *prefix;

static void *find(const char *stem) {
  char name[80];
  snprintf(name, sizeof name, "%s%s", prefix, stem);
  void *function = dlsym(library, name);
  if (!function) exit(2);
  return function;
}

#define CALL(function, ...) \
  if (((int (*)())(function))(__VA_ARGS__)) exit(3)

static void nothing(void *data) { (void)data; }

int main(int count, char **words) {
  if (count != 5 || !(library = dlopen(words[2], RTLD_NOW))) return 1;
  prefix = words[1];
  void *stream, *graph, *node, *exec, *host[2] = {nothing, 0};
  CALL(find("StreamCreate"), &stream);
  CALL(find("GraphCreate"), &graph, 0);
  CALL(find("GraphAddHostNode"), &node, graph, NULL, 0L, host);
  CALL(find("GraphInstantiateWithFlags"), &exec, graph, 0L);
  void *wait = find("StreamSynchronize"), *ask = find("StreamIsCapturing"), *set = find("GraphHostNodeSetParams");
  void *launch = find("GraphLaunch"), *instantiate = find("GraphInstantiateWithFlags"), *destroy = find("GraphExecDestroy");
  long calls = atol(words[4]);
  int status;
  struct timespec began, ended;
  clock_gettime(CLOCK_MONOTONIC, &began);
  for (long call = 0; call < calls; call++) {
    if (!strcmp(words[3], "handles")) {
      CALL(wait, stream);
    } else if (!strcmp(words[3], "output")) {
      CALL(ask, stream, &status);
    } else if (!strcmp(words[3], "struct")) {
      CALL(set, node, host);
    } else if (!strcmp(words[3], "executables") && call % 4 == 2) {
      CALL(destroy, exec);
    } else if (!strcmp(words[3], "executables") && call % 4 == 3) {
      CALL(instantiate, &exec, graph, 0L);
    } else if (call % (strcmp(words[3], "executables") ? 1000 : 4) == 0) {
      CALL(launch, exec, stream);
    } else {
      CALL(wait, stream);
    }
  }
  clock_gettime(CLOCK_MONOTONIC, &ended);
  printf("%.0f\n", ((ended.tv_sec - began.tv_sec) * 1e9 + (ended.tv_nsec - began.tv_nsec)) / calls);
}
