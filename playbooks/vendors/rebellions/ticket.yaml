table: ticket
vendor: rebellions
command: rbln-smi
device: '\{\s*"npu":\s*"?(\d+)'
fields:
  - {name: Model, matches: '"name":\s*"([^"]+)'}
  - {name: Serial ID, matches: '"sid":\s*"([^"]+)'}
  - {name: UUID, matches: '"uuid":\s*"([^"]+)'}
  - {name: PCI address, matches: '"bus_id":\s*"([^"]+)'}
  - {name: Firmware, matches: '"fw_ver":\s*"([^"]+)'}
  - {name: Status, matches: '"status":\s*"([^"]+)'}
