package dev.gpumedic.playbook.expression;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelOptions;
import dev.cel.common.CelProtoAbstractSyntaxTree;
import dev.cel.expr.CheckedExpr;
import dev.cel.extensions.CelExtensions;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import dev.gpumedic.facts.published.SubjectKind;
import dev.gpumedic.support.Lazy;
import dev.gpumedic.support.Words;
import dev.gpumedic.support.text.Resources;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Makes expressions runnable: from the trees that the build checked, or else by compiling them. */
public final class Programs {
  private static final String RESOURCE = "playbooks/expressions.bin";
  private static final int MOST_ITERATIONS = 1_000_000;

  private final List<CelFunctionBinding> functions = new ArrayList<>();
  private final Map<String, byte[]> checked = load(functions);
  private final Map<String, CelRuntime.Program> programs = new ConcurrentHashMap<>();
  private final Lazy<TypeChecker> compiler = new Lazy<>(TypeChecker::new);
  private final CelRuntime runtime =
      CelRuntimeFactory.plannerRuntimeBuilder()
          .setOptions(
              CelOptions.current()
                  .enableHeterogeneousNumericComparisons(true)
                  .comprehensionMaxIterations(MOST_ITERATIONS)
                  .build())
          .addLibraries(CelExtensions.strings(), CelExtensions.lists())
          .addFunctionBindings(
              CelFunctionBinding.from("count", Long.class, String.class, Words::count))
          .addFunctionBindings(functions)
          .build();

  Programs() {}

  /** Saves all that the compiler has checked among the classes, for later runs to load. */
  public static void save(TypeChecker compiler, Path classes) throws IOException {
    Map<String, CelAbstractSyntaxTree> trees = new TreeMap<>(compiler.compiled());
    try (DataOutputStream out =
        new DataOutputStream(
            new BufferedOutputStream(Files.newOutputStream(classes.resolve(RESOURCE))))) {
      out.writeUTF(String.join(" ", compiler.functionIds()));
      out.writeInt(trees.size());
      for (Map.Entry<String, CelAbstractSyntaxTree> tree : trees.entrySet()) {
        byte[] bytes =
            CelProtoAbstractSyntaxTree.fromCelAst(tree.getValue()).toCheckedExpr().toByteArray();
        out.writeUTF(tree.getKey());
        out.writeInt(bytes.length);
        out.write(bytes);
      }
    }
  }

  Object run(SubjectKind kind, String source, Map<String, Object> variables) {
    return new Evaluation()
        .run(
            programs.computeIfAbsent(Expressions.key(kind, source), key -> plan(key, kind, source)),
            variables);
  }

  private CelRuntime.Program plan(String key, SubjectKind kind, String source) {
    byte[] bytes = checked.get(key);
    try {
      return runtime.createProgram(
          bytes == null
              ? compiler.get().compile(kind, source)
              : CelProtoAbstractSyntaxTree.fromCheckedExpr(CheckedExpr.parseFrom(bytes)).getAst());
    } catch (CelEvaluationException | IOException exception) {
      throw new ExpressionError(String.valueOf(exception.getMessage()), exception);
    }
  }

  private static Map<String, byte[]> load(List<CelFunctionBinding> functions) {
    Map<String, byte[]> trees = new HashMap<>();
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Resources.open(RESOURCE)))) {
      for (String id : in.readUTF().split(" ", -1)) {
        functions.add(Evaluation.binding(id));
      }
      for (int left = in.readInt(); left > 0; left--) {
        trees.put(in.readUTF(), in.readNBytes(in.readInt()));
      }
    } catch (IOException exception) {
      throw new UncheckedIOException(exception);
    }
    return trees;
  }
}
