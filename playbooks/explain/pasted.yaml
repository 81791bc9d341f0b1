# For `explain` alone: lines that mean something else with no cluster around them.
signature: pasted-program-sees-no-device
in: pasted
matches: 'No (CUDA|HIP) GPUs are available|no (CUDA|ROCm)-capable device is detected|CUDA_ERROR_NO_DEVICE|(cuda|hip)ErrorNoDevice'
means: The program finds no GPU. Either a variable such as CUDA_VISIBLE_DEVICES hides the pod's devices, or the container was given none.
candidates: [workload.devices-hidden, runtime.not-default, toolkit.device-list-mismatch, toolkit.device-access-lost]
---
signature: pasted-process-killed
in: pasted
matches: 'is killed by signal: Killed|failed \(exitcode: -9\)|terminated with signal SIGKILL|line \d+: +\d+ Killed |exits with return code = -9|exited on signal 9 \(Killed\)'
means: Something sent one of its processes SIGKILL. The log does not say what; most often it is the kernel, when host memory runs out.
candidates: [workload.host-memory, workload.unexplained]
