hostSoftware: habana
kernelLog: habanalabs
