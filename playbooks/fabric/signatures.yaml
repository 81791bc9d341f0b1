signature: rdma-port-goes-down
in: fabric-link-error
matches: '(?i)async (fatal )?event ?:? ?(port error|port_err)|IB Async event on \S+ port error on port'
unless: '(?i)async event ?(on \S+)?:? ?port active'
means: An RDMA port of this pod's own node went down while it ran.
candidates: [fabric.port-down]
---
signature: rdma-port-flaps
in: fabric-port-flap
matches: '(?i)async event ?:? ?port error'
needsContext: true
means: An RDMA port of this pod's own node went down for longer than its peers kept retrying.
candidates: [fabric.port-down]
---
signature: rdma-cannot-lock-memory
in: fabric-error
matches: >-
  ibv_(reg_mr\w*|reg_dmabuf_mr|create_qp\w*|create_cq|create_srq)\b.*(Cannot allocate memory|max locked memory)|Call to ibv_(reg_mr|create_qp|create_cq) failed($|\n)|Please set max locked memory|NET/OFI .*(Unable to register memory|Couldn't open CQ|Couldn't enable endpoint).*(RC: -12\b|Cannot allocate memory)|error (occurred )?while registering memory.*memlock|Memlock limit: +\d+
means: RDMA pins the memory that it sends from, and the process's locked-memory limit is too low (ulimit -l).
candidates: [fabric.memlock]
---
signature: interface-does-not-exist
in: fabric-error
matches: 'no socket interface found|NET/Socket : no interface found|NET/IB : No IP interface found|No usable listening interface found|Unable to find (address|interface) for: \S+'
means: The interface set in NCCL_SOCKET_IFNAME or GLOO_SOCKET_IFNAME does not exist in the pod, or is down.
candidates: [fabric.wrong-interface]
---
signature: rdma-network-not-found
in: fabric-error
matches: 'Failed to initialize any NET plugin|Error: network (IB\w*|(AWS )?Libfabric|OFI|gIB) not found'
means: The program was told to use RDMA, as with NCCL_NET=IB, and finds no RDMA device or no library for it.
candidates: [fabric.rdma-not-given]
---
signature: rdma-device-not-found
in: fabric-error
matches: >-
  NET/OFI .*(No eligible providers|Couldn't find any optimal provider|Unable to find a protocol that worked)|UCX +ERROR no (active messages|usable) transports?.*(rc_|dc_|ud_|mlx5)|Failed to get IB devices list|No IB devices found|Call to ibv_open_device failed|NVSHMEM.*(get_device_list|init) failed for (transport: )?IB
unless: 'Using network |via NET/'
means: The RDMA library finds no device that it can open. On AWS, the pod must request vpc.amazonaws.com/efa.
candidates: [fabric.rdma-not-given, workload.unexplained]
---
signature: peer-address-is-local
in: fabric-error
matches: >-
  (?i)gloo.*(connect \[|remote=\[)(127\.|::1\])|NCCL WARN.*connect to (169\.254\.|172\.17\.0\.1<|192\.168\.122\.1<|fe80:)
means: A rank gave its peers an address that only its own node can reach, such as loopback or a bridge.
candidates: [fabric.wrong-interface]
---
signature: peer-address-has-no-route
in: fabric-error
matches: >-
  (?i)(socket(Start|Poll)Connect|NCCL WARN).*connect .*(No route to host|Network is unreachable|Connection timed out)|Gloo connectFullMesh failed.*(No route to host|Network is unreachable|timed out|Connect timeout)|gloo.*(timed out connecting: |Connect timeout \[)
means: The ranks connected at first, but one of them then chose an address that this rank cannot reach.
candidates: [fabric.wrong-interface, workload.unexplained]
---
signature: rdma-peer-has-no-route
in: fabric-error
matches: 'Call to ibv_modify_qp failed with .*(Network is unreachable|Connection timed out|No such device|No data available)'
means: The RDMA card has no route to its peer's card. With RoCE, the card or the GID index often belongs to another network.
candidates: [fabric.wrong-interface, fabric.port-down]
---
signature: job-runs-over-sockets
in: socket-transport
matches: 'NCCL INFO (Using network Socket|.* via NET/Socket)|NET/OFI Selected [Pp]rovider is (tcp|sockets)'
needsContext: true
means: NCCL found no RDMA device that it could use, and went on over TCP.
candidates: [fabric.tcp-fallback]
---
signature: rdma-without-gpudirect
in: staged-transport
matches: 'Connected all rings, use ring PXN \d GDR 0'
unless: 'GDRDMA| GDR 1'
needsContext: true
means: NCCL copies its RDMA traffic through host memory.
candidates: [fabric.gpudirect-missing, fabric.gpudirect-unused]
---
signature: pasted-rdma-retries-exceeded
in: pasted
matches: 'Got completion (from peer .* )?with (status=(12\b|IBV_WC_RETRY_EXC_ERR)|error 12\b)|Transport retry count exceeded|NET/OFI .*completed with error.*(Unresponsive receiver|[Uu]nreachable remote)'
means: >-
  An RDMA packet was never acknowledged. A port on the way is down, the two cards are on different
  networks, or the peer has died. The card in the line belongs to the pod that logged it.
candidates: [fabric.port-down, fabric.wrong-interface, workload.unexplained]
---
signature: pasted-gpu-memory-cannot-be-registered
in: pasted
matches: 'Call to ibv_reg_mr\w* failed with error Bad address'
means: The network card was given GPU memory that it cannot reach, as when the peer-memory module does not match the driver.
candidates: [fabric.gpudirect-missing, workload.unexplained]
---
signature: pasted-sockets-in-use
in: pasted
matches: 'NCCL INFO Using network Socket'
means: >-
  NCCL uses TCP. That is right for one pod, and for nodes without RDMA. On nodes with InfiniBand, RoCE
  or EFA it makes a job several times slower; see "gpumedic explain fabric.tcp-fallback".
---
signature: pasted-gid-table-unreadable
in: pasted
matches: 'failed in ncclIbRoceGetVersionNum'
means: >-
  NCCL cannot read an entry of the RoCE card's GID table, which has gaps in a pod on macvlan. Use NCCL 2.26
  or later, or set NCCL_IB_GID_INDEX to the pod's own entry.
candidates: [fabric.wrong-interface]
