# Go programs print a code as ERROR_..., and as its text once NVML is loaded.
table: error-codes
libraries:
  - library: nvml
    in: program-error
    matches: >-
      (?i)(nvml error|initiali[sz](e|ing) NVML|nvml init failed|init NVML library; err|NVMLError|(getting|get|determine the) (device|GPU|MIG) [^=\n]*|creating (GPU|Compute) instance [^:\n]*): <code>
    codes:
      - code: 1
        names: [NVML_ERROR_UNINITIALIZED, NVMLError_Uninitialized]
        text: [Uninitialized, ERROR_UNINITIALIZED]
        means: The program uses NVML though it could not start it. An earlier line says why.
        candidates: [component.unexplained, runtime.not-default]
      - code: 2
        names: [NVML_ERROR_INVALID_ARGUMENT, NVMLError_InvalidArgument]
        text: [Invalid Argument, ERROR_INVALID_ARGUMENT]
        means: 'The program asked NVML about a device or a field that does not exist, such as a GPU''s number beyond those in its container.'
        candidates: workload.own-error
      - code: 3
        names: [NVML_ERROR_NOT_SUPPORTED, NVMLError_NotSupported]
        text: [Not Supported, ERROR_NOT_SUPPORTED]
        means: "This GPU does not support the program's NVML query. vGPUs, MIG instances and GPUs that share the host's memory do not report many fields."
        candidates: [workload.gpu-not-supported, operator.version-mismatch]
      - code: 4
        names: [NVML_ERROR_NO_PERMISSION, NVMLError_NoPermission]
        text: [Insufficient Permissions, ERROR_NO_PERMISSION]
        means: "The container has no permission to open the device files, or to read a GPU in MIG mode."
        candidates: [plugin.device-denied, plugin.mig-access]
      - code: 6
        names: [NVML_ERROR_NOT_FOUND, NVMLError_NotFound]
        text: [Not Found, ERROR_NOT_FOUND]
        means: "NVML has no device of this id. The GPU was replaced, or its MIG instance was recreated."
        candidates: [plugin.stale-devices, device.mig-layout]
      - code: 7
        names: [NVML_ERROR_INSUFFICIENT_SIZE, NVMLError_InsufficientSize]
        text: [Insufficient Size, ERROR_INSUFFICIENT_SIZE]
        means: 'The program left too little room for NVML''s answer.'
        candidates: workload.own-error
      - code: 8
        names: [NVML_ERROR_INSUFFICIENT_POWER, NVMLError_InsufficientPower]
        text: [Insufficient External Power, ERROR_INSUFFICIENT_POWER]
        means: A power cable of the GPU is not connected.
        candidates: device.underpowered
        in: driver-error
      - code: 9
        names: [NVML_ERROR_DRIVER_NOT_LOADED, NVMLError_DriverNotLoaded]
        text: [Driver Not Loaded, ERROR_DRIVER_NOT_LOADED]
        means: 'The driver''s libraries are there, and its kernel module is not loaded.'
        candidates: [driver.module-missing-for-kernel, driver.not-loaded]
      - code: 10
        names: [NVML_ERROR_TIMEOUT, NVMLError_Timeout]
        text: [Timeout, ERROR_TIMEOUT]
        means: "The driver did not respond in time. It initialises the GPUs again for each program, or one has hung."
        candidates: [driver.slow-to-start, device.faulty]
        in: stack-last-error
      - code: 11
        names: [NVML_ERROR_IRQ_ISSUE, NVMLError_IrqIssue]
        text: [Interrupt Request Issue, ERROR_IRQ_ISSUE]
        means: "The GPU's interrupts do not reach the kernel, as with a passthrough that is set up incorrectly."
        candidates: device.faulty
        in: driver-error
      - code: 12
        names: [NVML_ERROR_LIBRARY_NOT_FOUND, NVMLError_LibraryNotFound]
        text: [NVML Shared Library Not Found, ERROR_LIBRARY_NOT_FOUND]
        means: 'The container was not given the driver''s management library.'
        candidates: [runtime.not-default, runtime.not-configured]
      - code: 13
        names: [NVML_ERROR_FUNCTION_NOT_FOUND, NVMLError_FunctionNotFound]
        text: [Function Not Found, ERROR_FUNCTION_NOT_FOUND]
        means: "The program calls a function that came with a newer driver than the node's."
        candidates: [component.driver-too-old, workload.driver-too-old]
        in: stack-last-error
      - code: 14
        names: [NVML_ERROR_CORRUPTED_INFOROM, NVMLError_CorruptedInforom]
        text: [Corrupted infoROM, ERROR_CORRUPTED_INFOROM]
        means: The memory in which the GPU keeps its own records is damaged.
        candidates: device.faulty
        in: stack-last-error
      - code: 15
        names: [NVML_ERROR_GPU_IS_LOST, NVMLError_GpuIsLost]
        text: [GPU is lost, ERROR_GPU_IS_LOST]
        means: The GPU has fallen off the PCI bus.
        candidates: [device.fallen-off-bus, device.faulty]
        in: driver-error
      - code: 16
        names: [NVML_ERROR_RESET_REQUIRED, NVMLError_ResetRequired]
        text: [GPU requires reset, ERROR_RESET_REQUIRED]
        means: The GPU does no work until it has been reset.
        candidates: [device.faulty, device.fallen-off-bus]
        in: driver-error
      - code: 17
        names: [NVML_ERROR_OPERATING_SYSTEM, NVMLError_OperatingSystem]
        text: [GPU access blocked by the operating system, ERROR_OPERATING_SYSTEM]
        means: 'The container''s cgroup or sandbox does not let it open the GPU.'
        candidates: [plugin.device-denied, toolkit.no-cgroups]
        in: stack-last-error
      - code: 18
        names: [NVML_ERROR_LIB_RM_VERSION_MISMATCH, NVMLError_LibRmVersionMismatch]
        text: [Driver/library version mismatch, RM has detected an NVML/RM version mismatch, ERROR_LIB_RM_VERSION_MISMATCH]
        means: 'The driver''s libraries were replaced while the old kernel module stayed loaded.'
        candidates: driver.version-mismatch
        in: driver-error
      - code: 19
        names: [NVML_ERROR_IN_USE, NVMLError_InUse]
        text: [In use by another client, ERROR_IN_USE]
        means: The GPU cannot be changed or reset while a process has it open. An exporter counts as one.
        candidates: [device.mig-layout, operator.upgrade-stuck]
      - code: 20
        names: [NVML_ERROR_MEMORY, NVMLError_Memory]
        text: [Insufficient Memory, ERROR_MEMORY]
        means: The driver could not get memory on the host.
        candidates: workload.host-memory
      - code: 21
        names: [NVML_ERROR_NO_DATA, NVMLError_NoData]
        text: [No data, ERROR_NO_DATA]
        means: 'NVML has no sample for this field yet, and the program treats that as an error.'
        candidates: workload.own-error
      - code: 22
        names: [NVML_ERROR_VGPU_ECC_NOT_SUPPORTED, NVMLError_VgpuEccNotSupported]
        text: [vGPU ECC not supported, ERROR_VGPU_ECC_NOT_SUPPORTED]
        means: This kind of vGPU does not work while the GPU has ECC turned on.
        candidates: component.unexplained
      - code: 23
        names: [NVML_ERROR_INSUFFICIENT_RESOURCES, NVMLError_InsufficientResources]
        text: [Insufficient Resources, ERROR_INSUFFICIENT_RESOURCES]
        means: 'The GPU has no room left for what was asked, most often a MIG instance beside the others.'
        candidates: device.mig-layout
        in: stack-last-error
      - code: 24
        names: [NVML_ERROR_FREQ_NOT_SUPPORTED, NVMLError_FreqNotSupported]
        text: [Invalid Frequency, ERROR_FREQ_NOT_SUPPORTED]
        means: The program sets a clock that this GPU does not have.
        candidates: workload.own-error
      - code: 25
        names: [NVML_ERROR_ARGUMENT_VERSION_MISMATCH, NVMLError_ArgumentVersionMismatch]
        text: [Argument version mismatch, ERROR_ARGUMENT_VERSION_MISMATCH]
        means: "The program was built for a newer driver than the node's."
        candidates: [component.driver-too-old, workload.driver-too-old]
        in: stack-last-error
      - code: 26
        names: [NVML_ERROR_DEPRECATED, NVMLError_Deprecated]
        text: [Requested functionality has been deprecated, ERROR_DEPRECATED]
        means: The program uses a function that this driver no longer has.
        candidates: [operator.version-mismatch, workload.own-error]
      - code: 27
        names: [NVML_ERROR_NOT_READY, NVMLError_NotReady]
        text: [System is not in ready state, ERROR_NOT_READY]
        means: 'The GPU waits for its NVSwitch fabric, or for confidential computing to be made ready.'
        candidates: driver.fabric-manager
        in: stack-last-error
      - code: 28
        names: [NVML_ERROR_GPU_NOT_FOUND, NVMLError_GpuNotFound]
        text: [No supported GPUs were found, ERROR_GPU_NOT_FOUND]
        means: "The driver is loaded, but finds no supported GPU."
        candidates: [driver.gpu-unsupported, device.fallen-off-bus, node.no-hardware]
        in: stack-last-error
      - code: 29
        names: [NVML_ERROR_INVALID_STATE, NVMLError_InvalidState]
        text: [Resource not in correct state, ERROR_INVALID_STATE]
        means: The GPU or its instance is not in the state that the call needs.
        candidates: [device.mig-layout, device.faulty]
      - code: 30
        names: [NVML_ERROR_RESET_TYPE_NOT_SUPPORTED, NVMLError_ResetTypeNotSupported]
        text: [Reset type is not supported, ERROR_RESET_TYPE_NOT_SUPPORTED]
        means: This GPU cannot be reset in that way. Restart the machine instead.
        candidates: [component.unexplained, device.faulty]
      - code: 999
        names: [NVML_ERROR_UNKNOWN, NVMLError_Unknown]
        text: [Unknown Error, ERROR_UNKNOWN]
        means: "In a container, its cgroup does not let it open the GPU. On the host, a GPU does not respond."
        candidates: [toolkit.device-access-lost, toolkit.no-cgroups]
