hostSoftware: intel-gpu
kernelLog: [i915, as wedged]
