package dev.gpumedic.facts.driver;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.model.Vendor;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the Xids in a log, each with its action from the vendor's table. */
final class Xids {
  private static final Pattern KERNEL_XID =
      Pattern.compile("NVRM: Xid \\((?:PCI:)?(?<device>[\\w:.]+)[^)]*\\): (?<code>\\d{1,4})\\b");
  private static final Pattern PLUGIN_XID =
      Pattern.compile("Xid=(?<code>\\d{1,4}) on Device=(?<device>[\\w-]+)");
  private static final Pattern RECOVERY_NOTICE =
      Pattern.compile("recovery action changed .* to \\S+ \\(.*(Reset|Reboot)");

  private Xids() {}

  static List<DeviceFault> inKernelLog(KernelLog log, List<Vendor.Xid> table) {
    return log.all(KERNEL_XID).stream()
        .flatMap(line -> read(KERNEL_XID, line, table, Vendor.Recovery.NONE).stream())
        .toList();
  }

  /** An unlisted Xid that cost a GPU is not known to be harmless, so it calls for a reset. */
  static List<DeviceFault> inPluginLog(Quote log, List<Vendor.Xid> table) {
    return log.text()
        .lines()
        .flatMap(
            line ->
                read(PLUGIN_XID, new Quote(log.source(), line), table, Vendor.Recovery.RESET)
                    .stream())
        .toList();
  }

  /** Whether the fault is an Xid whose own line says that the hardware has failed for good. */
  static boolean callsItselfFatal(DeviceFault fault, List<Vendor.Xid> table) {
    return fault.isSerious()
        && table.stream().anyMatch(xid -> !xid.onlyIf().isEmpty() && isOf(fault, xid));
  }

  /** Whether the kernel logged this Xid, which the plugin named, and each time as harmless. */
  static boolean isClearedBy(DeviceFault withdrawal, List<DeviceFault> logged) {
    List<DeviceFault> same =
        logged.stream().filter(each -> each.what().equals(withdrawal.what())).toList();
    return !same.isEmpty() && same.stream().noneMatch(DeviceFault::isSerious);
  }

  private static boolean isOf(DeviceFault fault, Vendor.Xid xid) {
    return fault.what().startsWith("Xid " + xid.code() + ",");
  }

  private static Optional<DeviceFault> read(
      Pattern pattern, Quote line, List<Vendor.Xid> table, Vendor.Recovery ifUnlisted) {
    Matcher found = pattern.matcher(line.text());
    if (!found.find()) {
      return Optional.empty();
    }
    int code = Integer.parseInt(found.group("code"));
    Vendor.Xid xid =
        table.stream()
            .filter(each -> each.code() == code)
            .findFirst()
            .orElse(new Vendor.Xid(code, ifUnlisted, "not in gpumedic's table", ""));
    // The plugin's line has only the code.
    boolean needed =
        pattern.equals(PLUGIN_XID) || Pattern.compile(xid.onlyIf()).matcher(line.text()).find();
    Vendor.Recovery action = needed ? xid.action() : Vendor.Recovery.NONE;
    Matcher notice = RECOVERY_NOTICE.matcher(line.text());
    if (notice.find()) {
      action = notice.group(1).equals("Reboot") ? Vendor.Recovery.REBOOT : Vendor.Recovery.RESET;
    }
    // The kernel leaves the function out of the address.
    String device = found.group("device").replaceFirst("^(\\w{4}:\\w\\w:\\w\\w)$", "$1.0");
    return Optional.of(new DeviceFault(device, "Xid " + code + ", " + xid.means(), action, line));
  }
}
