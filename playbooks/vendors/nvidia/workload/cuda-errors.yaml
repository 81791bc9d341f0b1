# The codes of CUDA's runtime and driver, which have shared their numbers since CUDA 10.1. Those that no release returns any more are left out.
table: error-codes
libraries:
  - library: cuda
    in: program-error
    matches: >-
      (?i)(\bcuda( driver| runtime)? (error|failure)|\bCuda Runtime|Error \[CUDA\]|cudaGetDeviceCount\(\).* Error|cuInit\b.*\berror|device vector \w \(error code)[ :=('"]+(code[ :=]+)?<code>
    candidates: workload.own-error
    codes:
      - code: 1
        names: [cudaErrorInvalidValue, CUDA_ERROR_INVALID_VALUE]
        text: invalid argument
        means: 'A call was given a value that it does not accept. From NCCL on an NVSwitch host, it can also mean that Fabric Manager was restarted without a reset of the GPUs.'
        candidates: [workload.own-error, driver.fabric-manager]
      - code: 2
        names: [cudaErrorMemoryAllocation, CUDA_ERROR_OUT_OF_MEMORY]
        text: out of memory
        means: 'The device''s own memory ran out. The pod''s memory limit has nothing to do with it.'
        candidates: workload.gpu-memory
        in: workload-failure
      - code: 3
        names: [cudaErrorInitializationError, CUDA_ERROR_NOT_INITIALIZED]
        text: initialization error
        means: "The runtime could not start. Most often the process was forked after it had used the GPU; if every pod on the node logs it, the driver is at fault."
        candidates: [workload.own-error, driver.device-files-missing, device.faulty]
      - code: 4
        names: [cudaErrorCudartUnloading, CUDA_ERROR_DEINITIALIZED]
        text: driver shutting down
        means: A call was made while the process was already ending. An earlier line has the reason.
      - code: 5
        names: [cudaErrorProfilerDisabled, CUDA_ERROR_PROFILER_DISABLED]
        text: profiler disabled while using external profiling tool
        means: The program controls the profiler while another profiling tool is attached.
      - code: 9
        names: cudaErrorInvalidConfiguration
        text: invalid configuration argument
        means: 'A kernel was launched with a grid or block that is empty or too large, often because of an input''s size.'
      - code: 12
        names: cudaErrorInvalidPitchValue
        text: invalid pitch argument
        means: A two-dimensional copy was given a row length that does not fit.
      - code: 13
        names: cudaErrorInvalidSymbol
        text: invalid device symbol
        means: The program refers to a device variable that is not in its loaded code. A build for another GPU also causes this.
        candidates: [workload.own-error, workload.gpu-not-supported]
      - code: 17
        names: cudaErrorInvalidDevicePointer
        text: invalid device pointer
        means: 'A call was given an address that is not in the device''s memory.'
      - code: 18
        names: cudaErrorInvalidTexture
        text: invalid texture reference
        means: A call was given a texture that does not exist.
      - code: 20
        names: cudaErrorInvalidChannelDescriptor
        text: invalid channel descriptor
        means: A texture or array was described with a format that does not exist.
      - code: 21
        names: cudaErrorInvalidMemcpyDirection
        text: invalid copy direction for memcpy
        means: A copy's direction does not match its addresses.
      - code: 34
        names: [cudaErrorStubLibrary, CUDA_ERROR_STUB_LIBRARY]
        text: CUDA driver is a stub library
        means: 'The program loaded the stub that CUDA ships for linking, and not the driver''s library.'
        candidates: workload.library-path
        in: workload-failure
      - code: 35
        names: cudaErrorInsufficientDriver
        text: CUDA driver version is insufficient
        means: 'The driver is older than the image''s runtime, or the container was given no driver library.'
        candidates: workload.driver-too-old
        in: workload-failure
      - code: 36
        names: [cudaErrorCallRequiresNewerDriver, CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER]
        text: API call is not supported in the installed CUDA driver
        means: "The program uses a call that came with a newer driver than the node's."
        candidates: workload.driver-too-old
        in: workload-failure
      - code: 46
        names: [cudaErrorDevicesUnavailable, CUDA_ERROR_DEVICE_UNAVAILABLE]
        text: [CUDA-capable device(s) is/are busy or unavailable, all CUDA-capable devices are busy or unavailable]
        means: "The GPU rejects new processes. It is in exclusive compute mode and in use, it is a vGPU without a licence, or it needs a reset."
        candidates: [driver.unlicensed, plugin.mps-daemon, device.faulty]
      - code: 49
        names: cudaErrorIncompatibleDriverContext
        text: incompatible driver context
        means: The program mixes the runtime with a context that it made through an older driver interface.
      - code: 52
        names: cudaErrorMissingConfiguration
        text: '__global__ function call is not configured'
        means: 'A kernel was called like a plain function, or its parts were built with different compilers.'
      - code: 65
        names: cudaErrorLaunchMaxDepthExceeded
        text: launch would exceed maximum depth of nested launches
        means: Kernels launch other kernels too deeply.
      - code: 69
        names: cudaErrorLaunchPendingCountExceeded
        text: launch failed because launch would exceed
        means: Kernels have launched more kernels than may wait at once.
      - code: 98
        names: cudaErrorInvalidDeviceFunction
        text: invalid device function
        means: 'The kernel was not compiled for this GPU''s architecture.'
        candidates: workload.gpu-not-supported
        in: workload-failure
      - code: 100
        names: [cudaErrorNoDevice, CUDA_ERROR_NO_DEVICE]
        text: no CUDA-capable device is detected
        means: 'The program finds no GPU. A variable hides the pod''s devices, or the container was given none.'
        candidates: [workload.devices-hidden, runtime.not-default, toolkit.device-access-lost]
      - code: 101
        names: [cudaErrorInvalidDevice, CUDA_ERROR_INVALID_DEVICE]
        text: invalid device ordinal
        means: The program uses a device number that its container does not have.
        candidates: workload.too-few-devices
      - code: 102
        names: [cudaErrorDeviceNotLicensed, CUDA_ERROR_DEVICE_NOT_LICENSED]
        text: 'device doesn''t have valid Grid license'
        means: 'The GPU is a vGPU, and the node has no licence for it.'
        candidates: driver.unlicensed
        in: workload-failure
      - code: 103
        names: cudaErrorSoftwareValidityNotEstablished
        text: integrity checks failed
        means: 'The runtime''s self-test of the driver''s library failed. Something replaces or intercepts that library.'
        candidates: workload.library-path
      - code: 127
        names: cudaErrorStartupFailure
        text: startup failure in cuda runtime
        means: 'The runtime failed while it started, and does not say why.'
        candidates: [workload.library-path, driver.version-mismatch]
      - code: 200
        names: [cudaErrorInvalidKernelImage, CUDA_ERROR_INVALID_IMAGE]
        text: device kernel image is invalid
        means: "The driver cannot read the compiled kernel. It was built by a newer compiler than the driver supports, or for another GPU."
        candidates: [workload.driver-too-old, workload.gpu-not-supported]
        in: workload-failure
      - code: 201
        names: [cudaErrorDeviceUninitialized, CUDA_ERROR_INVALID_CONTEXT]
        text: invalid device context
        means: 'A thread uses the GPU without a context, or with one that was destroyed.'
      - code: 205
        names: [cudaErrorMapBufferObjectFailed, CUDA_ERROR_MAP_FAILED]
        text: mapping of buffer object failed
        means: 'Memory of another process or GPU could not be mapped. The two do not see the same GPUs, or do not share an IPC namespace.'
      - code: 206
        names: [cudaErrorUnmapBufferObjectFailed, CUDA_ERROR_UNMAP_FAILED]
        text: unmapping of buffer object failed
        means: Shared memory of the device could not be unmapped.
      - code: 207
        names: [cudaErrorArrayIsMapped, CUDA_ERROR_ARRAY_IS_MAPPED]
        text: array is mapped
        means: The program destroys an array that is still mapped.
      - code: 208
        names: [cudaErrorAlreadyMapped, CUDA_ERROR_ALREADY_MAPPED]
        text: resource already mapped
        means: The program maps a resource for the second time.
      - code: 209
        names: [cudaErrorNoKernelImageForDevice, CUDA_ERROR_NO_BINARY_FOR_GPU]
        text: no kernel image is available
        means: "The program contains no code for this GPU's architecture."
        candidates: workload.gpu-not-supported
        in: workload-failure
      - code: 210
        names: [cudaErrorAlreadyAcquired, CUDA_ERROR_ALREADY_ACQUIRED]
        text: resource already acquired
        means: The program acquires a graphics resource for the second time.
      - code: 211
        names: [cudaErrorNotMapped, CUDA_ERROR_NOT_MAPPED]
        text: resource not mapped
        means: The program uses a graphics resource that it has not mapped in that form.
      - code: 214
        names: [cudaErrorECCUncorrectable, CUDA_ERROR_ECC_UNCORRECTABLE]
        text: uncorrectable ECC error encountered
        means: 'The GPU''s memory gave an error that it could not correct. The kernel''s log says whether it needs a reset.'
        candidates: [device.faulty, device.fallen-off-bus]
        in: device-memory-error
      - code: 215
        names: [cudaErrorUnsupportedLimit, CUDA_ERROR_UNSUPPORTED_LIMIT]
        text: limit is not supported on this architecture
        means: The program sets a limit that this GPU does not have.
        candidates: [workload.own-error, workload.gpu-not-supported]
      - code: 216
        names: [cudaErrorDeviceAlreadyInUse, CUDA_ERROR_CONTEXT_ALREADY_IN_USE]
        text: exclusive-thread device already in use
        means: Another thread has exclusive use of the device.
      - code: 217
        names: [cudaErrorPeerAccessUnsupported, CUDA_ERROR_PEER_ACCESS_UNSUPPORTED]
        text: peer access is not supported between these two devices
        means: 'The program wants two GPUs to reach each other''s memory, and nothing links them, as with consumer cards and MIG.'
      - code: 218
        names: [cudaErrorInvalidPtx, CUDA_ERROR_INVALID_PTX]
        text: a PTX JIT compilation failed
        means: 'The driver could not compile the program''s portable code for this GPU.'
        candidates: [workload.gpu-not-supported, workload.driver-too-old]
      - code: 219
        names: [cudaErrorInvalidGraphicsContext, CUDA_ERROR_INVALID_GRAPHICS_CONTEXT]
        text: invalid OpenGL or DirectX context
        means: "The program shares data with a graphics context that is not on this GPU. The container may be missing the driver's graphics libraries."
      - code: 220
        names: [cudaErrorNvlinkUncorrectable, CUDA_ERROR_NVLINK_UNCORRECTABLE]
        text: uncorrectable NVLink error detected
        means: 'An NVLink gave an error that it could not correct. The kernel''s log has the Xid.'
        candidates: [device.faulty, device.fallen-off-bus]
        in: device-memory-error
      - code: 221
        names: [cudaErrorJitCompilerNotFound, CUDA_ERROR_JIT_COMPILER_NOT_FOUND]
        text: PTX JIT compiler library not found
        means: 'The driver''s compiler library, libnvidia-ptxjitcompiler, is not in the container or not on its library path.'
        candidates: workload.library-path
      - code: 222
        names: [cudaErrorUnsupportedPtxVersion, CUDA_ERROR_UNSUPPORTED_PTX_VERSION]
        text: the provided PTX was compiled with an unsupported toolchain
        means: 'The program''s portable code comes from a newer CUDA than the driver can compile.'
        candidates: workload.driver-too-old
        in: workload-failure
      - code: 223
        names: [cudaErrorJitCompilationDisabled, CUDA_ERROR_JIT_COMPILATION_DISABLED]
        text: PTX JIT compilation was disabled
        means: 'The program has no compiled code for this GPU, and CUDA_DISABLE_PTX_JIT forbids compiling it now.'
        candidates: workload.gpu-not-supported
        in: workload-failure
      - code: 224
        names: [cudaErrorUnsupportedExecAffinity, CUDA_ERROR_UNSUPPORTED_EXEC_AFFINITY]
        text: the provided execution affinity is not supported
        means: "The program asks for a share of the GPU's processors in a way that this GPU does not support."
      - code: 225
        names: [cudaErrorUnsupportedDevSideSync, CUDA_ERROR_UNSUPPORTED_DEVSIDE_SYNC]
        means: 'A kernel waits for the kernels that it launched, which new GPUs do not allow.'
        candidates: workload.gpu-not-supported
      - code: 226
        names: [cudaErrorContained, CUDA_ERROR_CONTAINED]
        text: Invalid access of peer GPU memory over nvlink
        means: "The GPU stopped this process because of an access to another GPU. Either that GPU's process had just ended, or a link or the hardware has a fault."
        candidates: [workload.own-error, device.faulty]
      - code: 300
        names: [cudaErrorInvalidSource, CUDA_ERROR_INVALID_SOURCE]
        means: 'The device''s source code does not compile.'
      - code: 301
        names: [cudaErrorFileNotFound, CUDA_ERROR_FILE_NOT_FOUND]
        text: file not found
        means: The file of a kernel module is missing from the image.
      - code: 302
        names: [cudaErrorSharedObjectSymbolNotFound, CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND]
        text: shared object symbol not found
        means: A library is missing a symbol. The image mixes libraries of different versions.
        candidates: workload.library-path
      - code: 303
        names: [cudaErrorSharedObjectInitFailed, CUDA_ERROR_SHARED_OBJECT_INIT_FAILED]
        text: shared object initialization failed
        means: A library could not start. TensorFlow says this when the container has no driver library.
        candidates: [runtime.not-default, workload.library-path]
      - code: 304
        names: [cudaErrorOperatingSystem, CUDA_ERROR_OPERATING_SYSTEM]
        text: OS call failed or operation not supported on this OS
        means: "The kernel denied a driver call. A seccomp profile, a sandbox or a limit on locked memory or open files can do that."
        candidates: [toolkit.device-access-lost, workload.shared-memory]
      - code: 400
        names: [cudaErrorInvalidResourceHandle, CUDA_ERROR_INVALID_HANDLE]
        text: invalid resource handle
        means: 'The program uses a stream or event that was destroyed, or that belongs to another GPU.'
      - code: 401
        names: [cudaErrorIllegalState, CUDA_ERROR_ILLEGAL_STATE]
        text: the operation cannot be performed in the present state
        means: 'A resource is not in the state that the call needs. From NCCL on an NVSwitch host, Fabric Manager could not set up a multicast group.'
        candidates: [workload.own-error, driver.fabric-manager]
      - code: 500
        names: [cudaErrorSymbolNotFound, CUDA_ERROR_NOT_FOUND]
        text: named symbol not found
        means: "A kernel or a function of the driver is missing. The build does not match this GPU, or the driver is too old for it."
        candidates: [workload.gpu-not-supported, workload.driver-too-old]
      - code: 600
        names: [cudaErrorNotReady, CUDA_ERROR_NOT_READY]
        text: device not ready
        means: 'Work on the GPU has not finished yet, and the program treats that as an error.'
      - code: 700
        names: [cudaErrorIllegalAddress, CUDA_ERROR_ILLEGAL_ADDRESS]
        text: an illegal memory access was encountered
        means: "A kernel accessed memory outside its own. This is a bug in the program, unless different programs fail the same way on one GPU."
        candidates: [workload.own-error, device.faulty]
      - code: 701
        names: [cudaErrorLaunchOutOfResources, CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES]
        text: too many resources requested for launch
        means: A kernel needs more registers or threads in a block than this GPU has.
        candidates: [workload.own-error, workload.gpu-not-supported]
      - code: 702
        names: [cudaErrorLaunchTimeout, CUDA_ERROR_LAUNCH_TIMEOUT]
        text: the launch timed out and was terminated
        means: "The driver's watchdog stopped a kernel. The GPU also drives a display, or it has hung."
        candidates: [workload.own-error, device.faulty]
      - code: 703
        names: [cudaErrorLaunchIncompatibleTexturing, CUDA_ERROR_LAUNCH_INCOMPATIBLE_TEXTURING]
        text: launch uses incompatible texturing mode
        means: A kernel was launched with a texture mode that it was not built for.
      - code: 704
        names: [cudaErrorPeerAccessAlreadyEnabled, CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED]
        text: peer access is already enabled
        means: The program links two GPUs for the second time. Most programs ignore this.
      - code: 705
        names: [cudaErrorPeerAccessNotEnabled, CUDA_ERROR_PEER_ACCESS_NOT_ENABLED]
        text: peer access has not been enabled
        means: The program unlinks two GPUs that it never linked.
      - code: 708
        names: [cudaErrorSetOnActiveProcess, CUDA_ERROR_PRIMARY_CONTEXT_ACTIVE]
        text: cannot set while device is active in this process
        means: 'The program sets the device''s flags after it has begun to use it.'
      - code: 709
        names: [cudaErrorContextIsDestroyed, CUDA_ERROR_CONTEXT_IS_DESTROYED]
        text: context is destroyed
        means: The program uses the GPU after it has reset or closed it.
      - code: 710
        names: [cudaErrorAssert, CUDA_ERROR_ASSERT]
        text: device-side assert triggered
        means: 'A check inside a kernel failed, most often an index or a label that is out of range.'
      - code: 711
        names: [cudaErrorTooManyPeers, CUDA_ERROR_TOO_MANY_PEERS]
        text: peer mapping resources exhausted
        means: The program links one GPU with more others than the hardware allows.
      - code: 712
        names: [cudaErrorHostMemoryAlreadyRegistered, CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED]
        text: part or all of the requested memory range is already mapped
        means: The program pins the same host memory twice.
      - code: 713
        names: [cudaErrorHostMemoryNotRegistered, CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED]
        text: pointer does not correspond to a registered memory region
        means: The program releases host memory that it never pinned.
      - code: 714
        names: [cudaErrorHardwareStackError, CUDA_ERROR_HARDWARE_STACK_ERROR]
        text: hardware stack error
        means: 'A kernel''s call stack overflowed or was overwritten.'
        candidates: [workload.own-error, device.faulty]
      - code: 715
        names: [cudaErrorIllegalInstruction, CUDA_ERROR_ILLEGAL_INSTRUCTION]
        text: an illegal instruction was encountered
        means: 'A kernel ran an instruction that this GPU does not have, or its code was overwritten.'
        candidates: [workload.own-error, workload.gpu-not-supported, device.faulty]
      - code: 716
        names: [cudaErrorMisalignedAddress, CUDA_ERROR_MISALIGNED_ADDRESS]
        text: misaligned address
        means: "A kernel read or wrote at an address that is not aligned to the data's size."
        candidates: [workload.own-error, device.faulty]
      - code: 717
        names: [cudaErrorInvalidAddressSpace, CUDA_ERROR_INVALID_ADDRESS_SPACE]
        text: operation not supported on global/shared address space
        means: A kernel used an instruction on a kind of memory that it does not work on.
        candidates: [workload.own-error, device.faulty]
      - code: 718
        names: [cudaErrorInvalidPc, CUDA_ERROR_INVALID_PC]
        text: invalid program counter
        means: A kernel jumped to an address that contains no code.
        candidates: [workload.own-error, device.faulty]
      - code: 719
        names: [cudaErrorLaunchFailure, CUDA_ERROR_LAUNCH_FAILED]
        text: unspecified launch failure
        means: 'A kernel ended in a fault. The kernel''s log on the node says whether it was the program or the GPU.'
        candidates: [workload.own-error, device.faulty, device.fallen-off-bus]
      - code: 720
        names: [cudaErrorCooperativeLaunchTooLarge, CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE]
        text: too many blocks in cooperative launch
        means: 'A kernel needs more blocks at once than this GPU, or this share of one, can hold.'
      - code: 721
        names: [cudaErrorTensorMemoryLeak, CUDA_ERROR_TENSOR_MEMORY_LEAK]
        means: A kernel ended without freeing its tensor memory.
      - code: 800
        names: [cudaErrorNotPermitted, CUDA_ERROR_NOT_PERMITTED]
        text: operation not permitted
        means: "The driver forbids the call. For memory that is shared between nodes, the container is missing an IMEX channel."
        candidates: workload.own-error
      - code: 801
        names: [cudaErrorNotSupported, CUDA_ERROR_NOT_SUPPORTED]
        text: operation not supported
        means: "This GPU or its mode does not support a feature that the program uses. For example, a vGPU has no unified memory."
        candidates: [workload.gpu-not-supported, driver.unlicensed]
      - code: 802
        names: [cudaErrorSystemNotReady, CUDA_ERROR_SYSTEM_NOT_READY]
        text: system not yet initialized
        means: 'CUDA waits for the NVSwitch fabric, which a Fabric Manager of the driver''s own version must set up.'
        candidates: driver.fabric-manager
        in: driver-error
      - code: 803
        names: [cudaErrorSystemDriverMismatch, CUDA_ERROR_SYSTEM_DRIVER_MISMATCH]
        text: system has unsupported display driver
        means: 'The libcuda that the program loaded does not belong to the node''s driver.'
        candidates: [workload.library-path, driver.version-mismatch]
        in: workload-failure
      - code: 804
        names: [cudaErrorCompatNotSupportedOnDevice, CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE]
        text: forward compatibility was attempted
        means: 'The image''s compatibility library stands in for a newer driver, and works only on data-centre GPUs.'
        candidates: workload.driver-too-old
        in: workload-failure
      - code: 805
        names: [cudaErrorMpsConnectionFailed, CUDA_ERROR_MPS_CONNECTION_FAILED]
        text: MPS client failed to connect
        means: The program cannot reach the MPS control daemon of its node.
        candidates: plugin.mps-daemon
        in: workload-failure
      - code: 806
        names: [cudaErrorMpsRpcFailure, CUDA_ERROR_MPS_RPC_FAILURE]
        text: the remote procedural call between the MPS server
        means: The MPS server stopped answering this program.
        candidates: plugin.mps-daemon
        in: workload-failure
      - code: 807
        names: [cudaErrorMpsServerNotReady, CUDA_ERROR_MPS_SERVER_NOT_READY]
        text: MPS server is not ready
        means: "The MPS server is recovering from another client's fault, and accepts no new clients."
        candidates: plugin.mps-daemon
        in: workload-failure
      - code: 808
        names: [cudaErrorMpsMaxClientsReached, CUDA_ERROR_MPS_MAX_CLIENTS_REACHED]
        text: the hardware resources required to create MPS client
        means: The GPU has reached its limit of MPS clients.
        candidates: plugin.mps-daemon
        in: workload-failure
      - code: 809
        names: [cudaErrorMpsMaxConnectionsReached, CUDA_ERROR_MPS_MAX_CONNECTIONS_REACHED]
        text: the hardware resources required to support device connections
        means: 'The MPS clients have used up the GPU''s connections. A lower CUDA_DEVICE_MAX_CONNECTIONS leaves room for more.'
        candidates: plugin.mps-daemon
        in: workload-failure
      - code: 810
        names: [cudaErrorMpsClientTerminated, CUDA_ERROR_MPS_CLIENT_TERMINATED]
        text: the MPS client has been terminated by the server
        means: The MPS server was told to stop this program.
        candidates: plugin.mps-daemon
        in: workload-failure
      - code: 811
        names: [cudaErrorCdpNotSupported, CUDA_ERROR_CDP_NOT_SUPPORTED]
        means: 'Kernels launch other kernels, which MPS does not allow.'
      - code: 812
        names: [cudaErrorCdpVersionMismatch, CUDA_ERROR_CDP_VERSION_MISMATCH]
        means: The program mixes two versions of the interface by which kernels launch kernels.
      - code: 900
        names: [cudaErrorStreamCaptureUnsupported, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED]
        text: operation not permitted when stream is capturing
        means: The program made a call that a graph capture cannot record.
      - code: 901
        names: [cudaErrorStreamCaptureInvalidated, CUDA_ERROR_STREAM_CAPTURE_INVALIDATED]
        text: operation failed due to a previous error during capture
        means: 'A graph capture failed at an earlier call, whose error is the one to read.'
      - code: 902
        names: [cudaErrorStreamCaptureMerge, CUDA_ERROR_STREAM_CAPTURE_MERGE]
        text: operation would result in a merge of separate capture sequences
        means: The program would join two graph captures.
      - code: 903
        names: [cudaErrorStreamCaptureUnmatched, CUDA_ERROR_STREAM_CAPTURE_UNMATCHED]
        text: capture was not ended in the same stream as it began
        means: A graph capture began and ended in different streams.
      - code: 904
        names: [cudaErrorStreamCaptureUnjoined, CUDA_ERROR_STREAM_CAPTURE_UNJOINED]
        text: capturing stream has unjoined work
        means: A graph capture ended while one of its streams had not rejoined.
      - code: 905
        names: [cudaErrorStreamCaptureIsolation, CUDA_ERROR_STREAM_CAPTURE_ISOLATION]
        text: dependency created on uncaptured work in another stream
        means: A graph capture waits for work outside it.
      - code: 906
        names: [cudaErrorStreamCaptureImplicit, CUDA_ERROR_STREAM_CAPTURE_IMPLICIT]
        text: operation would make the legacy stream depend
        means: The program used the default stream during a graph capture.
      - code: 907
        names: [cudaErrorCapturedEvent, CUDA_ERROR_CAPTURED_EVENT]
        text: operation not permitted on an event last recorded in a capturing stream
        means: The program waits for an event that exists only inside a graph.
      - code: 908
        names: [cudaErrorStreamCaptureWrongThread, CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD]
        text: attempt to terminate a thread-local capture sequence
        means: A graph capture began and ended in different threads.
      - code: 909
        names: [cudaErrorTimeout, CUDA_ERROR_TIMEOUT]
        text: wait operation timed out
        means: A wait for the GPU or for another process ran out of time.
        candidates: [workload.own-error, device.faulty]
      - code: 910
        names: [cudaErrorGraphExecUpdateFailure, CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE]
        text: the graph update was not performed
        means: The program changes a graph in a way that needs a new one.
      - code: 911
        names: [cudaErrorExternalDevice, CUDA_ERROR_EXTERNAL_DEVICE]
        text: an async error has occured in external entity
        means: Another device that works with the GPU reported an error.
        candidates: [workload.own-error, device.faulty]
      - code: 912
        names: [cudaErrorInvalidClusterSize, CUDA_ERROR_INVALID_CLUSTER_SIZE]
        text: a kernel launch error has occurred due to cluster misconfiguration
        means: 'A kernel asks for a cluster of blocks that this GPU, or this share of one, cannot hold.'
        candidates: [workload.own-error, workload.gpu-not-supported]
      - code: 913
        names: [cudaErrorFunctionNotLoaded, CUDA_ERROR_FUNCTION_NOT_LOADED]
        means: The program uses a kernel that it has not loaded.
      - code: 914
        names: [cudaErrorInvalidResourceType, CUDA_ERROR_INVALID_RESOURCE_TYPE]
        means: 'The program splits the GPU''s processors with a resource of the wrong kind.'
      - code: 915
        names: [cudaErrorInvalidResourceConfiguration, CUDA_ERROR_INVALID_RESOURCE_CONFIGURATION]
        means: 'The program splits the GPU''s processors in a way that is not possible.'
      - code: 999
        names: [cudaErrorUnknown, CUDA_ERROR_UNKNOWN]
        text: unknown error
        means: 'The driver failed without a reason. At a program''s start, /dev/nvidia-uvm is usually missing or denied; later, the GPU has a fault.'
        candidates: [driver.device-files-missing, toolkit.device-access-lost, device.faulty, device.fallen-off-bus]
