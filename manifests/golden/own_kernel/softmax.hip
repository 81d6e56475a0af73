// A thread for each row.
extern "C" __global__ void softmax(float* to, const float* from, unsigned columns) {
  unsigned first = threadIdx.x * columns;
  float total = 0;
  for (unsigned at = first; at < first + columns; at++) total += to[at] = expf(from[at]);
  for (unsigned at = first; at < first + columns; at++) to[at] /= total;
}
