package dev.gpumedic.support;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.*;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Threads that never keep the program alive, and waits that end when it is interrupted. */
public final class Background {
  private Background() {}

  public static Thread start(String name, Runnable work) {
    Thread thread = daemon(name, work);
    thread.start();
    return thread;
  }

  public static <T> Future<T> compute(String name, Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    start(name, task);
    return task;
  }

  /** Runs the tasks, {@code width} at a time. The first to throw ends the wait, and the rest. */
  public static void runAll(String name, int width, List<Runnable> tasks) {
    runAll(name, width, tasks, () -> {});
  }

  /** The same, with {@code afterEach} on the calling thread. */
  public static void runAll(String name, int width, List<Runnable> tasks, Runnable afterEach) {
    ExecutorService pool = Executors.newFixedThreadPool(width, work -> daemon(name, work));
    try {
      CompletionService<Boolean> done = new ExecutorCompletionService<>(pool);
      List<Future<Boolean>> started = new ArrayList<>();
      for (Runnable task : tasks) {
        started.add(done.submit(task, true));
      }
      for (int left = started.size(); left > 0; left--) {
        await(done.take());
        afterEach.run();
      }
    } catch (InterruptedException exception) {
      throw interrupted();
    } finally {
      pool.shutdownNow();
    }
  }

  /** The result, or the unchecked exception that the work threw. */
  public static <T> T await(Future<T> future) {
    try {
      return future.get();
    } catch (InterruptedException exception) {
      throw interrupted();
    } catch (ExecutionException exception) {
      throw exception.getCause() instanceof RuntimeException thrown
          ? thrown
          : new IllegalStateException(exception.getCause());
    }
  }

  public static void pause(Duration time) {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException exception) {
      throw interrupted();
    }
  }

  public static Failure interrupted() {
    Thread.currentThread().interrupt();
    return Failure.notDone("Interrupted.");
  }

  private static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }
}
