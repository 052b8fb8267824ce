"""Vector addition driven by PyOpenCL. The helper calls each step, and owns the clock and the check."""

import platform
from functools import cache

import numpy
import pyopencl as cl


def library() -> str:
    return f"PyOpenCL {cl.VERSION_TEXT}, Python {platform.python_version()}"


@cache
def queue_on(device_handle: int) -> cl.CommandQueue:
    return cl.CommandQueue(cl.Context([cl.Device.from_int_ptr(device_handle)]))


@cache
def kernel_on(device_handle: int, source: str, options: str) -> cl.Kernel:
    program = cl.Program(queue_on(device_handle).context, source).build(options.split())
    kernel = cl.Kernel(program, "add")
    # With the types declared, a launch need not inspect its arguments.
    kernel.set_scalar_arg_dtypes([numpy.int32, None, None, None])
    return kernel


class Mirror:
    """An array of the host's and its buffer. On a CPU the buffer is the array itself."""

    def __init__(self, queue: cl.CommandQueue, array: memoryview, in_place: bool) -> None:
        self.array = array
        self.transferred = array
        if in_place:
            self.buffer = cl.Buffer(queue.context, cl.mem_flags.USE_HOST_PTR, hostbuf=array)
        else:
            self.buffer = cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, len(array))

    def pin(self, queue: cl.CommandQueue) -> None:
        pinned = cl.Buffer(queue.context, cl.mem_flags.ALLOC_HOST_PTR, len(self.array))
        access = cl.map_flags.READ | cl.map_flags.WRITE
        mapping, _ = cl.enqueue_map_buffer(queue, pinned, access, 0, len(self.array), numpy.uint8)
        self.transferred = memoryview(mapping)
        self.transferred[:] = self.array


class VectorAdd:
    def __init__(self, device_handle: int, source: str, options: str, in_place: bool, count: int,
                 a: memoryview, b: memoryview, total: memoryview) -> None:
        self.queue = queue_on(device_handle)
        self.kernel = kernel_on(device_handle, source, options)
        self.a = Mirror(self.queue, a, in_place)
        # Two buffers must not lie over one array.
        self.b = self.a if b is a else Mirror(self.queue, b, in_place)
        self.total = Mirror(self.queue, total, in_place)

        device = self.queue.device
        limit = self.kernel.get_work_group_info(cl.kernel_work_group_info.WORK_GROUP_SIZE, device)
        self.group: int = min(256, limit, device.max_work_item_sizes[0])
        self.count = count
        self.items = -(-count // self.group) * self.group

    def pin(self) -> None:
        for mirror in {self.a, self.b, self.total}:
            mirror.pin(self.queue)

    def poison(self) -> None:
        cl.enqueue_copy(self.queue, self.total.buffer, self.total.array)

    def upload(self) -> None:
        for mirror in {self.a, self.b}:
            cl.enqueue_copy(self.queue, mirror.buffer, mirror.transferred)

    def execute(self) -> None:
        self.kernel(self.queue, (self.items,), (self.group,),
                    self.count, self.a.buffer, self.b.buffer, self.total.buffer)
        self.queue.finish()

    def download(self) -> None:
        cl.enqueue_copy(self.queue, self.total.transferred, self.total.buffer)

    def deliver(self) -> None:
        if self.total.transferred is not self.total.array:
            self.total.array[:] = self.total.transferred
