hostFile:
  - /sys/class/infiniband/*/ports/*/state
  - /sys/class/infiniband/*/ports/*/phys_state
  - /sys/class/infiniband/*/ports/*/rate
  - /sys/class/infiniband/*/ports/*/link_layer
  - /sys/class/infiniband/*/ports/*/counters/link_downed
  - /sys/class/infiniband/*/ports/*/counters/symbol_error
  - /sys/class/infiniband/*/ports/*/counters/port_rcv_errors
