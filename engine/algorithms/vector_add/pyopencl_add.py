"""Vector addition driven by PyOpenCL. The helper calls each step, and owns the clock and the check."""

import platform
from functools import cache

import numpy
import pyopencl as cl


def library() -> str:
    return f"PyOpenCL {cl.VERSION_TEXT}, Python {platform.python_version()}"


@cache
def context_on(device_handle: int) -> cl.Context:
    """Kept here, since not every driver's queue keeps its context alive."""
    return cl.Context([cl.Device.from_int_ptr(device_handle)])


@cache
def queue_on(device_handle: int) -> cl.CommandQueue:
    return cl.CommandQueue(context_on(device_handle))


@cache
def kernel_on(device_handle: int, source: str, options: str) -> cl.Kernel:
    program = cl.Program(context_on(device_handle), source).build(options.split())
    kernel = cl.Kernel(program, "add")
    # With the types declared, a launch need not inspect its arguments.
    kernel.set_scalar_arg_dtypes([numpy.int32, None, None, None])
    return kernel


class Mirror:
    """An array of the host's and its buffer. On a CPU the buffer is the array itself."""

    def __init__(self, queue: cl.CommandQueue, array: memoryview, in_place: bool) -> None:
        self.array = array
        self.transferred = array
        self.in_place = in_place
        if in_place:
            self.buffer = cl.Buffer(queue.context, cl.mem_flags.USE_HOST_PTR, hostbuf=array)
        else:
            self.buffer = cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, len(array))

    def write(self, queue: cl.CommandQueue, source: memoryview) -> None:
        if self.in_place:
            self.synchronise(queue, cl.map_flags.WRITE_INVALIDATE_REGION)
        else:
            cl.enqueue_copy(queue, self.buffer, source)

    def read(self, queue: cl.CommandQueue) -> None:
        if self.in_place:
            self.synchronise(queue, cl.map_flags.READ)
        else:
            cl.enqueue_copy(queue, self.transferred, self.buffer)

    def synchronise(self, queue: cl.CommandQueue, direction: int) -> None:
        """Hands the array to the device or back, which copies nothing."""
        mapping, _ = cl.enqueue_map_buffer(queue, self.buffer, direction, 0, len(self.array), numpy.uint8)
        mapping.base.release(queue).wait()

    def pin(self, queue: cl.CommandQueue, flags: int) -> None:
        pinned = cl.Buffer(queue.context, flags, len(self.array))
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
        # OpenCL leaves two buffers over one host array undefined, so an array is wrapped only once.
        self.b = self.a if b is a else Mirror(self.queue, b, in_place)
        self.total = Mirror(self.queue, total, in_place)

        device = self.queue.device
        limit = self.kernel.get_work_group_info(cl.kernel_work_group_info.WORK_GROUP_SIZE, device)
        self.group: int = min(256, limit, device.max_work_item_sizes[0])
        self.count = count
        self.items = -(-count // self.group) * self.group

    def pin(self, flags: int) -> None:
        for mirror in {self.a, self.b, self.total}:
            mirror.pin(self.queue, flags)

    def poison(self) -> None:
        self.total.write(self.queue, self.total.array)

    def upload(self) -> None:
        for mirror in {self.a, self.b}:
            mirror.write(self.queue, mirror.transferred)

    def execute(self) -> None:
        self.kernel(self.queue, (self.items,), (self.group,),
                    self.count, self.a.buffer, self.b.buffer, self.total.buffer)
        self.queue.finish()

    def download(self) -> None:
        self.total.read(self.queue)

    def deliver(self) -> None:
        if self.total.transferred is not self.total.array:
            self.total.array[:] = self.total.transferred
