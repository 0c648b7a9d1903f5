// A libcuda.so with no card: the calls that rbm-cuda makes, with the kernels' source run on the host.

#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <string>

#include "threads.hpp"

#include "all.cu"

namespace {

enum Status { SUCCESS = 0, OUT_OF_MEMORY = 2, NO_DEVICE = 100 };
constexpr size_t MEMORY = size_t(1) << 30;

using Function = std::function<void(void **)>;

template <class... Parameters> Function unpacking(void (*kernel)(Parameters...)) {
    return [=](void **arguments) {
        // A braced list is evaluated from left to right.
        std::apply(kernel, std::tuple<Parameters...>{*static_cast<Parameters *>(*arguments++)...});
    };
}

#define NAMED(kernel) {#kernel, unpacking(kernel)}
std::map<std::string, Function> functions = {
    NAMED(half_step),      NAMED(weigh_and_draw_hidden), NAMED(draw_visible),
    NAMED(slide_offsets),  NAMED(weight_gradient),       NAMED(ascend_weights),
    NAMED(ascend_biases),  NAMED(blend),                 NAMED(enumerate),
    NAMED(temper_visible), NAMED(temper_hidden),         NAMED(copy_rows),
    NAMED(clamp_rows),     NAMED(weigh_rows),            NAMED(weigh_products),
};

// Every handle but a function's.
Status give(void **handle) { return *handle = &functions, SUCCESS; }

} // namespace

#pragma GCC visibility push(default)
extern "C" {

Status cuInit(unsigned) {
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    return visible && !*visible ? NO_DEVICE : SUCCESS;
}
Status cuGetErrorString(Status status, const char **text) {
    return *text = status == NO_DEVICE ? "no CUDA-capable device is detected" : "failed", SUCCESS;
}
Status cuDeviceGet(int *device, int) { return *device = 0, SUCCESS; }
Status cuDeviceGetAttribute(int *value, int, int) { return *value = 0, SUCCESS; }
Status cuDevicePrimaryCtxRetain(void **context, int) { return give(context); }
Status cuDevicePrimaryCtxRelease_v2(int) { return SUCCESS; }
Status cuCtxGetCurrent(void **context) { return give(context); }
Status cuStreamCreate(void **stream, unsigned) { return give(stream); }
Status cuStreamSynchronize(void *) { return SUCCESS; }
Status cuStreamDestroy_v2(void *) { return SUCCESS; }
Status cuModuleLoadData(void **module, const void *) { return give(module); }
Status cuModuleUnload(void *) { return SUCCESS; }
Status cuModuleGetFunction(Function **function, void *, const char *name) {
    return *function = &functions.at(name), SUCCESS;
}

Status cuMemAlloc_v2(void **memory, size_t bytes) {
    return bytes <= MEMORY && (*memory = malloc(bytes)) ? SUCCESS : OUT_OF_MEMORY;
}
Status cuMemFree_v2(void *memory) { return free(memory), SUCCESS; }
Status cuMemsetD8Async(void *to, unsigned char value, size_t bytes, void *) {
    return memset(to, value, bytes), SUCCESS;
}
Status cuMemcpyHtoDAsync_v2(void *to, const void *from, size_t bytes, void *) {
    return memcpy(to, from, bytes), SUCCESS;
}
Status cuMemcpyDtoHAsync_v2(void *to, const void *from, size_t bytes, void *) {
    return memcpy(to, from, bytes), SUCCESS;
}

Status cuLaunchKernel(Function *function, unsigned blocks, unsigned, unsigned, unsigned threads,
                      unsigned, unsigned, unsigned, void *, void **arguments, void **) {
    static std::mutex one_at_a_time;
    std::lock_guard lock(one_at_a_time);
    host::kernel = [=] { (*function)(arguments); };
    gridDim.x = blocks, blockDim.x = threads;
    for (blockIdx.x = 0; blockIdx.x < blocks; blockIdx.x++) host::run_block();
    return SUCCESS;
}
}
