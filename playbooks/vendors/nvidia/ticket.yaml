table: ticket
vendor: nvidia
command: nvidia-smi
device: '<gpu id="([^"]+)"'
fields:
  - {name: Model, matches: '<product_name>([^<]+)'}
  - {name: Serial number, matches: '<serial>([^<]+)'}
  - {name: UUID, matches: '<uuid>([^<]+)'}
  - {name: Board part number, matches: '<board_part_number>([^<]+)'}
  - {name: VBIOS, matches: '<vbios_version>([^<]+)'}
  - {name: GSP firmware, matches: '<gsp_firmware_version>([^<]+)'}
  - {name: Uncorrectable DRAM errors since the driver loaded, matches: '(?s)<volatile>.*?<dram_uncorrectable>([^<]+)'}
  - {name: Uncorrectable DRAM errors in all, matches: '(?s)<aggregate>.*?<dram_uncorrectable>([^<]+)'}
  - {name: Correctable DRAM errors in all, matches: '(?s)<aggregate>.*?<dram_correctable>([^<]+)'}
  - {name: Uncorrectable SRAM errors in all, matches: '(?s)<aggregate>.*?<sram_uncorrectable>([^<]+)'}
  - {name: SRAM parity errors in all, matches: '(?s)<aggregate>.*?<sram_uncorrectable_parity>([^<]+)'}
  - {name: SRAM SEC-DED errors in all, matches: '(?s)<aggregate>.*?<sram_uncorrectable_secded>([^<]+)'}
  - {name: SRAM threshold exceeded, matches: '<sram_threshold_exceeded>([^<]+)'}
  - {name: Rows remapped for correctable errors, matches: '<remapped_row_corr>([^<]+)'}
  - {name: Rows remapped for uncorrectable errors, matches: '<remapped_row_unc>([^<]+)'}
  - {name: Row remap pending, matches: '<remapped_row_pending>([^<]+)'}
  - {name: Row remap failed, matches: '<remapped_row_failure>([^<]+)'}
  - {name: Pages retired for double-bit errors, matches: '<double_bit_retirement>\s*<retired_count>(\d+)'}
  - {name: PCIe replays, matches: '<replay_counter>([^<]+)'}
  - {name: Temperature, matches: '<gpu_temp>([^<]+)'}
attach: [sudo nvidia-bug-report.sh]
