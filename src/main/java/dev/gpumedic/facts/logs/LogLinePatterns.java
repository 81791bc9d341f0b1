package dev.gpumedic.facts.logs;

import dev.gpumedic.support.document.Table;
import dev.gpumedic.support.document.Tables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The patterns of {@code log-lines.yaml}, which says what each is for. */
final class LogLinePatterns {
  /** What a line does in a log. From {@code ECHO} on, each tells more than the one before. */
  enum Role {
    DETAIL,
    REMARK,
    ECHO,
    COMPLAINT,
    ERROR,
    CRASH
  }

  private record Form(Role role, List<String> matches) {}

  @Table(value = "log-lines", fixed = true)
  private record Written(
      List<String> prefix,
      List<Form> roles,
      List<String> leadsIn,
      List<String> shutdown,
      List<String> names,
      List<String> platform,
      List<String> platformFrame,
      List<String> own,
      List<String> device,
      List<String> failure,
      List<String> driver) {}

  static final LogLinePatterns BUILT_IN = new LogLinePatterns(Tables.BUILT_IN.get(Written.class));

  private final Map<Role, Pattern> roles = new LinkedHashMap<>();
  private final Pattern prefix;
  private final Pattern leadsIn;
  private final Pattern shutdown;
  private final Pattern names;
  private final Pattern platform;
  private final Pattern platformFrame;
  private final Pattern own;
  private final Pattern device;
  private final Pattern failure;
  private final Pattern driver;

  private LogLinePatterns(Written written) {
    written.roles().forEach(form -> roles.put(form.role(), anyOf(form.matches())));
    prefix = anyOf(written.prefix());
    leadsIn = anyOf(written.leadsIn());
    shutdown = anyOf(written.shutdown());
    names = anyOf(written.names());
    platform = anyOf(written.platform());
    platformFrame = anyOf(written.platformFrame());
    own = anyOf(written.own());
    device = anyOf(written.device());
    failure = anyOf(written.failure());
    driver = anyOf(written.driver());
  }

  Role role(String line) {
    String message = message(line);
    return roles.entrySet().stream()
        .filter(form -> form.getValue().matcher(message).find())
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(Role.REMARK);
  }

  boolean isIndented(String line) {
    return message(line).startsWith("    ");
  }

  boolean leadsIn(String line) {
    return leadsIn.matcher(line.stripTrailing()).find();
  }

  boolean beginsShutdown(String line) {
    return shutdown.matcher(line).find();
  }

  boolean pointsAtPlatform(String line) {
    return platform.matcher(names.matcher(message(line)).replaceAll("")).find();
  }

  boolean isPlatformFrame(String line) {
    return platformFrame.matcher(line).find();
  }

  boolean isOwnMistake(String line) {
    return own.matcher(line).find();
  }

  boolean isDeviceFailure(String line) {
    return device.matcher(line).find() && failure.matcher(line).find();
  }

  boolean blamesDriver(String text) {
    return driver.matcher(text).find();
  }

  private String message(String line) {
    return prefix.matcher(line).replaceFirst("").stripTrailing();
  }

  private static Pattern anyOf(List<String> patterns) {
    return Pattern.compile(patterns.stream().collect(Collectors.joining(")|(?:", "(?:", ")")));
  }
}
