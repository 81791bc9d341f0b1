# How to judge a resource, a label or an image that no vendor describes.
table: accelerator-names
accelerators: '(?i)gpu|(^|[^a-z])([ntixl]pu|mlu|dcu|gcu)|fpga|accel|nvidia|cuda|gaudi|ascend|neuron|rbln'
# Extended resources, and plugins, that serve networks, virtual machines or host files.
otherDevices:
  - '(?i)sriov|rdma|mlnx|mellanox|hostdev|roce|infiniband|macvtap|dpdk|netdevice'
  - '(?i)vpc\.amazonaws\.com/|\befa\b|networking\.gke\.io|\b(nic|ib\d*)\b'
  - '(?i)kubevirt\.io/|virt-(handler|launcher)|sgx|\b(fuse|kvm|tun)\b'
  - '(?i)smarter-device|squat\.ai/|generic-device-plugin'
  - '(?i)openshift\.io/|koordinator|scheduling\.k8s\.io/'
