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
import java.util.regex.MatchResult;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A vendor's fault codes. The patterns have the groups "code", "device" and "name". */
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
  private static final java.util.regex.Pattern SELECTION =
      java.util.regex.Pattern.compile(PLACEHOLDER + "(\\S+) ([^>]+)>");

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
    return SELECTION
        .matcher(pattern)
        .replaceAll(
            found -> {
              String codes =
                  selected(found, tables)
                      .map(each -> Pattern.quote(each.code()))
                      .collect(Collectors.joining("|"));
              return codes.isEmpty() ? "$0" : Matcher.quoteReplacement("(" + codes + ")");
            });
  }

  /** The codes that the pattern's placeholders stand for. */
  public static List<FaultCode> askedFor(String pattern, Tables tables) {
    return SELECTION
        .matcher(pattern)
        .results()
        .flatMap(found -> selected(found, tables))
        .distinct()
        .toList();
  }

  /** The pattern for one of those codes alone. */
  public static String narrow(String pattern, FaultCode code) {
    return SELECTION
        .matcher(pattern)
        .replaceAll(Matcher.quoteReplacement(Pattern.quote(code.code())));
  }

  private static Stream<FaultCode> selected(MatchResult selection, Tables tables) {
    List<String> actions = List.of(selection.group(2).split(" ", -1));
    return tables.get(FaultCodes.class, selection.group(1)).codes.stream()
        .filter(each -> !each.ownSignature())
        .filter(
            each ->
                actions.contains(
                    each.onlyIf().isEmpty() ? Words.of(each.action()) : "conditional"));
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
            .anyMatch(
                each -> !each.onlyIf().isEmpty() && fault.what().endsWith(describe("", each)));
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
    String series = group(found, "name").orElse(name.isEmpty() ? "error" : name);
    return new DeviceFault(device, describe(series, listed), action, line);
  }

  private static Optional<String> group(Matcher found, String name) {
    return Optional.ofNullable(found.pattern().namedGroups().get(name)).map(found::group);
  }

  private static String describe(String series, FaultCode code) {
    return series + " " + code.code() + ", " + code.means();
  }
}
