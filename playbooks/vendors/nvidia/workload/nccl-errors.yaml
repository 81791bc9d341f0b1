# The result codes, which RCCL shares. They say only what kind of call failed.
table: error-codes
libraries:
  - library: nccl
    in: program-error
    matches: >-
      (?i)\b[nr]ccl (error|failure)( in:? \S+?,| \S+:\d+)?[ :('"]+<code>
    candidates: workload.own-error
    codes:
      - code: 1
        names: ncclUnhandledCudaError
        text: unhandled cuda error
        means: 'A call that NCCL made to CUDA failed. With NCCL_DEBUG=WARN, a line that starts with "Cuda failure" gives CUDA''s own error.'
        candidates: [workload.gpu-memory, workload.driver-too-old, driver.fabric-manager, device.faulty]
      - code: 2
        names: ncclSystemError
        text: unhandled system error
        means: 'A call that NCCL made to the system failed: for shared memory, a socket or an RDMA device. With NCCL_DEBUG=WARN it says which.'
        candidates: [workload.shared-memory, fabric.memlock, fabric.wrong-interface, fabric.port-down, fabric.imex]
      - code: 3
        names: ncclInternalError
        text: internal error
        means: "NCCL reached an unexpected state. It logs this when it finds no usable interface, or when the ranks run different versions."
        candidates: [workload.own-error, fabric.wrong-interface]
      - code: 4
        names: ncclInvalidArgument
        text: invalid argument
        means: 'The program gave NCCL a rank, a size or an address that cannot be right.'
      - code: 5
        names: ncclInvalidUsage
        text: invalid usage
        means: "NCCL rejects the setup. Most often two ranks use one GPU, or NCCL_NET selects a network that the pod does not have."
        candidates: [workload.too-few-devices, workload.own-error, fabric.rdma-not-given]
      - code: 6
        names: ncclRemoteError
        text: remote process exited or there was a network error
        means: "Another rank exited, or the network to it failed. The reason is in the log of the rank that failed first."
        candidates: [workload.own-error, fabric.port-down, fabric.wrong-interface]
      - code: 7
        names: ncclInProgress
        text: NCCL operation in progress
        means: 'A call on a non-blocking communicator has not finished yet, and the program treats that as an error.'
      - code: 8
        names: ncclTimeout
        text: timeout
        means: NCCL gave up waiting for another rank.
        candidates: [job.rank-stalled, job.rank-missing, fabric.port-down]
