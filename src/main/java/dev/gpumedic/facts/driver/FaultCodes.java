package dev.gpumedic.facts.driver;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.model.NodeFacts;
import dev.gpumedic.facts.model.Vendor;
import dev.gpumedic.facts.model.Vendor.FaultCode;
import dev.gpumedic.facts.model.Vendor.Recovery;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.document.Regex;
import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import dev.gpumedic.vendor.tool.DeviceFault;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A vendor's fault codes. The patterns have the groups "code" and "device". */
@Table("fault-codes")
public record FaultCodes(
    String name,
    List<Regex> inKernelLog,
    List<Regex> inPluginLog,
    List<StatedAction> statedActions,
    List<FaultCode> codes) {

  /** Words by which a line names its own action, whatever its code. */
  public record StatedAction(Regex matches, Recovery action) {}

  public static final String PLACEHOLDER = "<codes ";

  static FaultCodes of(NodeFacts node) {
    FaultCodes table = node.cluster().vendors().table(FaultCodes.class, node.vendor());
    List<FaultCode> own = node.vendor().map(Vendor::xids).orElse(List.of());
    return own.isEmpty()
        ? table
        : new FaultCodes(
            table.name, table.inKernelLog, table.inPluginLog, table.statedActions, own);
  }

  /** Replaces each {@code <codes VENDOR ACTION...>} with those codes, if there are any. */
  public static String expand(String pattern, Tables tables) {
    return java.util.regex.Pattern.compile(PLACEHOLDER + "(\\S+) ([^>]+)>")
        .matcher(pattern)
        .replaceAll(
            found -> {
              List<String> actions = List.of(found.group(2).split(" ", -1));
              String codes =
                  tables.get(FaultCodes.class, found.group(1)).codes.stream()
                      .filter(each -> !each.ownSignature())
                      .filter(
                          each ->
                              actions.contains(
                                  each.onlyIf().isEmpty()
                                      ? Words.of(each.action())
                                      : "conditional"))
                      .map(each -> Pattern.quote(each.code()))
                      .collect(Collectors.joining("|"));
              return codes.isEmpty() ? "$0" : Matcher.quoteReplacement("(" + codes + ")");
            });
  }

  List<DeviceFault> logged(KernelLog log) {
    return log.lines().flatMap(line -> read(line, true).stream()).toList();
  }

  List<DeviceFault> withdrawals(Quote pluginLog) {
    return pluginLog
        .text()
        .lines()
        .flatMap(line -> read(new Quote(pluginLog.source(), line), false).stream())
        .toList();
  }

  /** Whether the fault's own line says that the hardware has failed for good. */
  boolean callsItselfFatal(DeviceFault fault) {
    return fault.isSerious()
        && codes.stream()
            .anyMatch(each -> !each.onlyIf().isEmpty() && fault.what().equals(describe(each)));
  }

  /** Whether the kernel logged this code, which the plugin named, and each time as harmless. */
  static boolean isClearedBy(DeviceFault withdrawal, List<DeviceFault> logged) {
    List<DeviceFault> same =
        logged.stream().filter(each -> each.what().equals(withdrawal.what())).toList();
    return !same.isEmpty() && same.stream().noneMatch(DeviceFault::isSerious);
  }

  private Optional<DeviceFault> read(Quote line, boolean ofKernel) {
    return (ofKernel ? inKernelLog : inPluginLog)
        .stream()
            .map(form -> form.pattern().matcher(line.text()))
            .filter(Matcher::find)
            .findFirst()
            .map(found -> fault(found, line, ofKernel));
  }

  private DeviceFault fault(Matcher found, Quote line, boolean ofKernel) {
    String code = group(found, "code").orElse(found.group());
    // An unlisted code that cost a device is not known to be harmless, so it calls for a reset.
    Recovery ifUnlisted = ofKernel ? Recovery.NONE : Recovery.RESET;
    FaultCode listed =
        codes.stream()
            .filter(each -> each.code().equals(code))
            .findFirst()
            .orElse(new FaultCode(code, ifUnlisted, "not in gpumedic's table", "", false));
    // The plugin's line has only the code.
    boolean needed = !ofKernel || Pattern.compile(listed.onlyIf()).matcher(line.text()).find();
    Recovery action =
        statedActions.stream()
            .filter(each -> each.matches().finds(line.text()))
            .map(StatedAction::action)
            .findFirst()
            .orElse(needed ? listed.action() : Recovery.NONE);
    // The kernel may leave the function out of a PCI address.
    String device =
        group(found, "device").orElse("").replaceFirst("^(\\w{4}:\\w\\w:\\w\\w)$", "$1.0");
    return new DeviceFault(device, describe(listed), action, line);
  }

  private static Optional<String> group(Matcher found, String name) {
    return Optional.ofNullable(found.pattern().namedGroups().get(name)).map(found::group);
  }

  private String describe(FaultCode code) {
    return (name.isEmpty() ? "error" : name) + " " + code.code() + ", " + code.means();
  }
}
