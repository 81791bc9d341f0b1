table: error-codes
libraries:
  - library: hip
    in: program-error
    matches: >-
      (?i)(\b(hip|rocm)( runtime)? (error|failure)|Error \[HIP\])[ :=('"]+(code[ :=]+)?<code>
    candidates: workload.own-error
    codes:
      - code: 1
        names: hipErrorInvalidValue
        text: invalid argument
        means: A call was given a value that it does not accept.
      - code: 2
        names: [hipErrorOutOfMemory, hipErrorMemoryAllocation]
        text: out of memory
        means: 'The device''s own memory ran out. The pod''s memory limit has nothing to do with it.'
        candidates: workload.gpu-memory
        in: workload-failure
      - code: 3
        names: [hipErrorNotInitialized, hipErrorInitializationError]
        text: initialization error
        means: The runtime could not start. Most often the process was forked after it had used the GPU.
        candidates: [workload.own-error, device.faulty]
      - code: 4
        names: hipErrorDeinitialized
        text: driver shutting down
        means: A call was made while the process was already ending. An earlier line has the reason.
      - code: 5
        names: hipErrorProfilerDisabled
        text: profiler disabled while using external profiling tool
        means: The program controls the profiler while another profiling tool is attached.
      - code: 6
        names: hipErrorProfilerNotInitialized
        text: profiler is not initialized
        means: The program uses the profiler before it has set it up.
      - code: 7
        names: hipErrorProfilerAlreadyStarted
        text: profiler already started
        means: The program starts the profiler twice.
      - code: 8
        names: hipErrorProfilerAlreadyStopped
        text: profiler already stopped
        means: The program stops the profiler twice.
      - code: 9
        names: hipErrorInvalidConfiguration
        text: invalid configuration argument
        means: 'A kernel was launched with a grid or block that is empty or too large, often because of an input''s size.'
      - code: 12
        names: hipErrorInvalidPitchValue
        text: invalid pitch argument
        means: A two-dimensional copy was given a row length that does not fit.
      - code: 13
        names: hipErrorInvalidSymbol
        text: invalid device symbol
        means: The program refers to a device variable that is not in its loaded code. A build for another GPU also causes this.
        candidates: [workload.own-error, workload.gpu-not-supported]
      - code: 17
        names: hipErrorInvalidDevicePointer
        text: invalid device pointer
        means: 'A call was given an address that is not in the device''s memory.'
      - code: 21
        names: hipErrorInvalidMemcpyDirection
        text: invalid copy direction for memcpy
        means: A copy's direction does not match its addresses.
      - code: 35
        names: hipErrorInsufficientDriver
        text: driver version is insufficient for runtime version
        means: 'The driver is older than the image''s runtime, or the container was given no driver library.'
        candidates: workload.driver-too-old
        in: workload-failure
      - code: 52
        names: hipErrorMissingConfiguration
        text: '__global__ function call is not configured'
        means: 'A kernel was called like a plain function, or its parts were built with different compilers.'
      - code: 53
        names: hipErrorPriorLaunchFailure
        text: unspecified launch failure in prior launch
        means: An earlier kernel failed. An earlier line has the reason.
      - code: 98
        names: hipErrorInvalidDeviceFunction
        text: invalid device function
        means: 'The kernel was not compiled for this GPU''s architecture.'
        candidates: workload.gpu-not-supported
        in: workload-failure
      - code: 100
        names: hipErrorNoDevice
        text: no ROCm-capable device is detected
        means: "The program finds no GPU. A variable hides the pod's devices, or the container has no /dev/kfd or no permission to open it."
        candidates: workload.devices-hidden
      - code: 101
        names: hipErrorInvalidDevice
        text: invalid device ordinal
        means: The program uses a device number that its container does not have.
        candidates: workload.too-few-devices
      - code: 200
        names: hipErrorInvalidImage
        text: device kernel image is invalid
        means: "The driver cannot read the compiled kernel. It was built by a newer compiler than the driver supports, or for another GPU."
        candidates: [workload.gpu-not-supported, workload.driver-too-old]
        in: workload-failure
      - code: 201
        names: hipErrorInvalidContext
        text: invalid device context
        means: 'A thread uses the GPU without a context, or with one that was destroyed.'
      - code: 202
        names: hipErrorContextAlreadyCurrent
        text: context is already current context
        means: The program makes a context current that already is.
      - code: 205
        names: [hipErrorMapFailed, hipErrorMapBufferObjectFailed]
        text: mapping of buffer object failed
        means: 'Memory of another process or GPU could not be mapped. The two do not see the same GPUs, or do not share an IPC namespace.'
      - code: 206
        names: hipErrorUnmapFailed
        text: unmapping of buffer object failed
        means: Shared memory of the device could not be unmapped.
      - code: 207
        names: hipErrorArrayIsMapped
        text: array is mapped
        means: The program destroys an array that is still mapped.
      - code: 208
        names: hipErrorAlreadyMapped
        text: resource already mapped
        means: The program maps a resource for the second time.
      - code: 209
        names: hipErrorNoBinaryForGpu
        text: no kernel image is available
        means: "The program contains no code for this GPU's architecture."
        candidates: workload.gpu-not-supported
        in: workload-failure
      - code: 210
        names: hipErrorAlreadyAcquired
        text: resource already acquired
        means: The program acquires a graphics resource for the second time.
      - code: 211
        names: hipErrorNotMapped
        text: resource not mapped
        means: The program uses a graphics resource that it has not mapped in that form.
      - code: 212
        names: hipErrorNotMappedAsArray
        text: resource not mapped as array
        means: A graphics resource is used as an array, and was not mapped as one.
      - code: 213
        names: hipErrorNotMappedAsPointer
        text: resource not mapped as pointer
        means: A graphics resource is used as a pointer, and was not mapped as one.
      - code: 214
        names: hipErrorECCNotCorrectable
        text: uncorrectable ECC error encountered
        means: 'The GPU''s memory gave an error that it could not correct. The kernel''s log says whether it needs a reset.'
        candidates: [device.faulty, device.fallen-off-bus]
        in: device-memory-error
      - code: 215
        names: hipErrorUnsupportedLimit
        text: limit is not supported on this architecture
        means: The program sets a limit that this GPU does not have.
        candidates: [workload.own-error, workload.gpu-not-supported]
      - code: 216
        names: hipErrorContextAlreadyInUse
        text: exclusive-thread device already in use
        means: Another thread has exclusive use of the device.
      - code: 217
        names: hipErrorPeerAccessUnsupported
        text: peer access is not supported between these two devices
        means: 'The program wants two GPUs to reach each other''s memory, and nothing links them.'
      - code: 218
        names: hipErrorInvalidKernelFile
        text: invalid kernel file
        means: 'The file of a kernel cannot be read, or was built for another gfx target.'
        candidates: workload.gpu-not-supported
      - code: 219
        names: hipErrorInvalidGraphicsContext
        text: invalid OpenGL or DirectX context
        means: "The program shares data with a graphics context that is not on this GPU. The container may be missing the driver's graphics libraries."
      - code: 300
        names: hipErrorInvalidSource
        means: 'The device''s source code does not compile.'
      - code: 301
        names: hipErrorFileNotFound
        text: file not found
        means: The file of a kernel module is missing from the image.
      - code: 302
        names: hipErrorSharedObjectSymbolNotFound
        text: shared object symbol not found
        means: A library is missing a symbol. The image mixes libraries of different versions.
        candidates: workload.library-path
      - code: 303
        names: hipErrorSharedObjectInitFailed
        text: shared object initialization failed
        means: A library could not load its kernels. Most often it has none for this gfx target.
        candidates: workload.gpu-not-supported
      - code: 304
        names: hipErrorOperatingSystem
        text: OS call failed or operation not supported on this OS
        means: "The kernel denied a driver call. A seccomp profile, a sandbox or a limit on locked memory or open files can do that."
      - code: 400
        names: [hipErrorInvalidHandle, hipErrorInvalidResourceHandle]
        text: invalid resource handle
        means: 'The program uses a stream or event that was destroyed, or that belongs to another GPU.'
      - code: 401
        names: hipErrorIllegalState
        text: the operation cannot be performed in the present state
        means: "A resource is not in the state that the call needs. In a virtual machine, the PCIe path may not support atomic operations."
      - code: 500
        names: hipErrorNotFound
        text: named symbol not found
        means: "A kernel or a function of the driver is missing. The build does not match this GPU, or the driver is too old for it."
        candidates: [workload.gpu-not-supported, workload.driver-too-old]
      - code: 600
        names: hipErrorNotReady
        text: device not ready
        means: 'Work on the GPU has not finished yet, and the program treats that as an error.'
      - code: 700
        names: hipErrorIllegalAddress
        text: an illegal memory access was encountered
        means: "A kernel accessed memory outside its own. This is a bug in the program, unless different programs fail the same way on one GPU."
        candidates: [workload.own-error, device.faulty]
      - code: 701
        names: hipErrorLaunchOutOfResources
        text: too many resources requested for launch
        means: A kernel needs more registers or threads in a block than this GPU has.
        candidates: [workload.own-error, workload.gpu-not-supported]
      - code: 702
        names: hipErrorLaunchTimeOut
        text: the launch timed out and was terminated
        means: "The driver's watchdog stopped a kernel. The GPU also drives a display, or it has hung."
        candidates: [workload.own-error, device.faulty]
      - code: 704
        names: hipErrorPeerAccessAlreadyEnabled
        text: peer access is already enabled
        means: The program links two GPUs for the second time. Most programs ignore this.
      - code: 705
        names: hipErrorPeerAccessNotEnabled
        text: peer access has not been enabled
        means: The program unlinks two GPUs that it never linked.
      - code: 708
        names: hipErrorSetOnActiveProcess
        text: cannot set while device is active in this process
        means: 'The program sets the device''s flags after it has begun to use it.'
      - code: 709
        names: hipErrorContextIsDestroyed
        text: context is destroyed
        means: The program uses the GPU after it has reset or closed it.
      - code: 710
        names: hipErrorAssert
        text: device-side assert triggered
        means: 'A check inside a kernel failed, most often an index or a label that is out of range.'
      - code: 712
        names: hipErrorHostMemoryAlreadyRegistered
        text: part or all of the requested memory range is already mapped
        means: The program pins the same host memory twice.
      - code: 713
        names: hipErrorHostMemoryNotRegistered
        text: pointer does not correspond to a registered memory region
        means: The program releases host memory that it never pinned.
      - code: 719
        names: hipErrorLaunchFailure
        text: unspecified launch failure
        means: 'A kernel ended in a fault. The kernel''s log on the node says whether it was the program or the GPU.'
        candidates: [workload.own-error, device.faulty, device.fallen-off-bus]
      - code: 720
        names: hipErrorCooperativeLaunchTooLarge
        text: too many blocks in cooperative launch
        means: 'A kernel needs more blocks at once than this GPU, or this share of one, can hold.'
      - code: 801
        names: hipErrorNotSupported
        text: operation not supported
        means: This GPU does not support a feature that the program uses.
        candidates: workload.gpu-not-supported
      - code: 900
        names: hipErrorStreamCaptureUnsupported
        text: operation not permitted when stream is capturing
        means: The program made a call that a graph capture cannot record.
      - code: 901
        names: hipErrorStreamCaptureInvalidated
        text: operation failed due to a previous error during capture
        means: 'A graph capture failed at an earlier call, whose error is the one to read.'
      - code: 902
        names: hipErrorStreamCaptureMerge
        text: operation would result in a merge of separate capture sequences
        means: The program would join two graph captures.
      - code: 903
        names: hipErrorStreamCaptureUnmatched
        text: capture was not ended in the same stream as it began
        means: A graph capture began and ended in different streams.
      - code: 904
        names: hipErrorStreamCaptureUnjoined
        text: capturing stream has unjoined work
        means: A graph capture ended while one of its streams had not rejoined.
      - code: 905
        names: hipErrorStreamCaptureIsolation
        text: dependency created on uncaptured work in another stream
        means: A graph capture waits for work outside it.
      - code: 906
        names: hipErrorStreamCaptureImplicit
        text: operation would make the legacy stream depend
        means: The program used the default stream during a graph capture.
      - code: 907
        names: hipErrorCapturedEvent
        text: operation not permitted on an event last recorded in a capturing stream
        means: The program waits for an event that exists only inside a graph.
      - code: 908
        names: hipErrorStreamCaptureWrongThread
        text: attempt to terminate a thread-local capture sequence
        means: A graph capture began and ended in different threads.
      - code: 910
        names: hipErrorGraphExecUpdateFailure
        text: the graph update was not performed
        means: The program changes a graph in a way that needs a new one.
      - code: 911
        names: hipErrorInvalidChannelDescriptor
        means: A texture was given a channel format that does not exist.
      - code: 912
        names: hipErrorInvalidTexture
        means: A call was given a texture that is not valid.
      - code: 999
        names: hipErrorUnknown
        text: unknown error
        means: 'The runtime failed without a reason. The kernel''s log on the node may have one.'
        candidates: [workload.own-error, device.faulty]
      - code: 1052
        names: hipErrorRuntimeMemory
        text: runtime memory call returned error
        means: A memory call of the ROCm runtime beneath HIP failed.
        candidates: [workload.gpu-memory, device.faulty]
      - code: 1053
        names: hipErrorRuntimeOther
        text: runtime call other than memory returned error
        means: A call of the ROCm runtime beneath HIP failed.
        candidates: [workload.own-error, device.faulty]
