package dev.gpumedic.facts.scheduling;

import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOptions;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.CelValidationException;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerBuilder;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import dev.gpumedic.evidence.kube.DeviceClass;
import dev.gpumedic.evidence.kube.ResourceSlice;
import dev.gpumedic.support.document.Quantity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The CEL conditions of a device class and of a request, which a DRA device must all meet. */
record DeviceSelector(List<String> expressions) {
  private static final Pattern DOMAIN =
      Pattern.compile("(?:attributes|capacity)\\s*\\[\\s*['\"]([^'\"]+)['\"]");
  private static final Pattern VERSION = Pattern.compile("(\\d{1,6})\\.(\\d{1,6})\\.(\\d{1,6})");

  /** A condition that gpumedic cannot compile is taken to pass. One that fails is no match. */
  enum Result {
    MATCHES,
    PERHAPS,
    DIFFERS,
    FAILS
  }

  static DeviceSelector of(Stream<DeviceClass.Selector> selectors) {
    return new DeviceSelector(selectors.map(each -> each.cel().expression()).toList());
  }

  Result test(String driver, ResourceSlice.Device device) {
    Result result = Result.MATCHES;
    for (String expression : expressions) {
      Optional<CelRuntime.Program> program =
          Language.PROGRAMS.computeIfAbsent(expression, Language::compile);
      try {
        if (program.isEmpty()) {
          result = Result.PERHAPS;
        } else if (!program.get().eval(variables(expression, driver, device)).equals(true)) {
          return Result.DIFFERS;
        }
      } catch (CelEvaluationException failure) {
        return Result.FAILS;
      }
    }
    return result;
  }

  private static Map<String, ?> variables(
      String expression, String driver, ResourceSlice.Device device) {
    Map<String, ?> attributes =
        byDomain(expression, driver, device.attributes(), DeviceSelector::value);
    Map<String, ?> capacity =
        byDomain(expression, driver, device.capacity(), each -> each.value().millis());
    return Map.of(
        "device",
        Map.of(
            "driver", driver,
            "allowMultipleAllocations", device.allowMultipleAllocations(),
            "attributes", attributes,
            "capacity", capacity),
        "device.attributes",
        attributes,
        "device.capacity",
        capacity);
  }

  /** A name without a domain is in the driver's. A domain that the device lacks is empty. */
  private static <T> Map<String, Map<String, Object>> byDomain(
      String expression, String driver, Map<String, T> fields, Function<T, Object> value) {
    Map<String, Map<String, Object>> domains = new HashMap<>();
    DOMAIN
        .matcher(expression)
        .results()
        .forEach(named -> domains.put(named.group(1), new HashMap<>()));
    fields.forEach(
        (name, field) -> {
          int slash = name.indexOf('/');
          domains
              .computeIfAbsent(
                  slash < 0 ? driver : name.substring(0, slash), unused -> new HashMap<>())
              .put(name.substring(slash + 1), value.apply(field));
        });
    return domains;
  }

  private static Object value(ResourceSlice.Attribute attribute) {
    return Stream.of(
            attribute.string(),
            attribute.number(),
            attribute.truth(),
            attribute.version().map(DeviceSelector::rank))
        .<Object>flatMap(Optional::stream)
        .findFirst()
        .orElse("");
  }

  private static long rank(String version) {
    Matcher parts = VERSION.matcher(version);
    long rank = 0;
    if (parts.lookingAt()) {
      for (int part = 1; part <= 3; part++) {
        rank = rank * 1_000_000 + Long.parseLong(parts.group(part));
      }
    }
    return rank;
  }

  /** Kubernetes' dialect, with quantities and versions as numbers. It loads on first use. */
  private static final class Language {
    static final Map<String, Optional<CelRuntime.Program>> PROGRAMS = new ConcurrentHashMap<>();
    private static final CelOptions OPTIONS =
        CelOptions.current()
            .enableHeterogeneousNumericComparisons(true)
            .comprehensionMaxIterations(10_000)
            .build();
    private static final CelCompiler COMPILER = compiler();
    private static final CelRuntime RUNTIME =
        CelRuntimeFactory.plannerRuntimeBuilder()
            .setOptions(OPTIONS)
            .addLibraries(CelExtensions.strings())
            .addFunctionBindings(
                CelFunctionBinding.from(
                    "quantity", String.class, text -> Quantity.parse(text).orElseThrow().millis()),
                CelFunctionBinding.from("semver", String.class, DeviceSelector::rank),
                CelFunctionBinding.from(
                    "compareTo",
                    Long.class,
                    Long.class,
                    (one, other) -> (long) one.compareTo(other)),
                CelFunctionBinding.from(
                    "isGreaterThan", Long.class, Long.class, (one, other) -> one > other),
                CelFunctionBinding.from(
                    "isLessThan", Long.class, Long.class, (one, other) -> one < other))
            .build();

    private static CelCompiler compiler() {
      // Unless it knows these for maps, the compiler takes "'name' in ..." for a search of a list.
      MapType byDomain =
          MapType.create(SimpleType.STRING, MapType.create(SimpleType.STRING, SimpleType.DYN));
      CelCompilerBuilder builder =
          CelCompilerFactory.standardCelCompilerBuilder()
              .setOptions(OPTIONS)
              .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
              .addLibraries(CelExtensions.strings(), CelExtensions.bindings())
              .addVar("device", SimpleType.DYN)
              .addVar("device.attributes", byDomain)
              .addVar("device.capacity", byDomain);
      for (String name : List.of("quantity", "semver")) {
        builder.addFunctionDeclarations(
            CelFunctionDecl.newFunctionDeclaration(
                name, CelOverloadDecl.newGlobalOverload(name, SimpleType.INT, SimpleType.STRING)));
      }
      Map.of(
              "compareTo",
              SimpleType.INT,
              "isGreaterThan",
              SimpleType.BOOL,
              "isLessThan",
              SimpleType.BOOL)
          .forEach(
              (name, result) ->
                  builder.addFunctionDeclarations(
                      CelFunctionDecl.newFunctionDeclaration(
                          name,
                          CelOverloadDecl.newMemberOverload(
                              name, result, SimpleType.INT, SimpleType.INT))));
      return builder.build();
    }

    static Optional<CelRuntime.Program> compile(String expression) {
      try {
        return Optional.of(RUNTIME.createProgram(COMPILER.compile(expression).getAst()));
      } catch (CelValidationException | CelEvaluationException unsupported) {
        return Optional.empty();
      }
    }
  }
}
