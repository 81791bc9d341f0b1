hostSoftware: intel-npu
kernelLog: intel_vpu
