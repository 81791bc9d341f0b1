hostFile:
  - /sys/class/infiniband/*/ports/*/state
  - /sys/class/infiniband/*/ports/*/phys_state
  - /sys/class/infiniband/*/ports/*/rate
  - /sys/class/infiniband/*/ports/*/link_layer
