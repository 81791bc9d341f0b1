signature: validator-cannot-make-device-links
in: operator-release
matches: 'failed to determine major|error creating symlink creator: failed to (create NVIDIA device nodes|get device nodes|construct)|error creating symlinks: failed to get device nodes'
means: The validator looks for device numbers under names that this driver no longer registers. Driver 550 needs operator 23.9.2 or later.
candidates: operator.version-mismatch
---
signature: validator-has-no-code-for-gpu
in: operator-release
needsContext: true
matches: 'no kernel image is available|PTX was compiled with an unsupported toolchain|forward compatibility was attempted|unsupported display driver / cuda driver combination|unsatisfied condition: cuda>=|undefined symbol: nvml'
means: The validator's or the toolkit's image was built for a CUDA release that this driver or GPU does not support.
candidates: operator.version-mismatch
---
signature: toolkit-misses-file-of-driver
in: operator-release
needsContext: true
matches: 'failed to (locate|get) libcuda\.so.*pattern libcuda\.so\.\*\.\*\.\* not found'
means: This toolkit expects a driver version of three parts, and the driver's has two.
candidates: [operator.version-mismatch, toolkit.driver-root]
