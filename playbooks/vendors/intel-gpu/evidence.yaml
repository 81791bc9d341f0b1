hostSoftware: intel-gpu
kernelLog: i915
