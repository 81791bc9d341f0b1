# How RDMA shows on a node and in a pod.
table: fabric
# The extended resources that give a pod an RDMA device. Their names are the administrator's choice.
resources: ['(?i)rdma|roce([^s]|$)|infiniband|mlnx|mellanox|hostdev|/efa$|[/_-](hca|ib\d*)([_-]|$)']
notResources: ['(?i)dpdk|vfio|\.IP$']
# A host with one of these kernel modules may have RDMA ports.
modules: [ib_uverbs]
# A pod that mounts one of these, or has one of these annotations, may have a device without a resource.
hostPaths: ['^/dev/?$', '^/dev/infiniband']
annotations: [k8s.v1.cni.cncf.io/networks, networking.gke.io/interfaces]
# Plain words of the errors that a port or a link that is down can cause.
transportErrors:
  - Got completion from peer
  - Got completion with error
  - IBV_WC_RETRY_EXC_ERR
  - Transport retry count exceeded
  - port error
  - Call to ibv_modify_qp failed
  - Failed to initialize any NET plugin
  - completed with error
  - between NVLINK connected GPUs
  - NVLink error
# A port's error counters, each with the lowest count that can matter. They run since the host's boot.
errorCounters: {link_downed: 3, symbol_error: 100, port_rcv_errors: 100}
