import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

public class Probe {
    static volatile Object kept;

    static long deep(long n) { return n == 0 ? 0 : deep(n - 1) + 1; }

    static boolean fill(long mib) {
        long[] block = new long[(int) Math.min(mib << 17, Integer.MAX_VALUE - 8)];
        Arrays.fill(block, 1);
        kept = block;
        return true;
    }

    static boolean act(String what, String target) throws IOException, InterruptedException {
        switch (what) {
            case "read": return Files.readAllBytes(Path.of(target)).length > 0;
            case "list": return new File(target).list() != null;
            case "write": return new File(target).createNewFile();
            case "connect": return new java.net.Socket("127.0.0.1", Integer.parseInt(target)).isConnected();
            case "spawn": return new ProcessBuilder(target).start().waitFor() == 0;
            case "signal": return ProcessHandle.of(Long.parseLong(target)).map(ProcessHandle::destroy).orElse(false);
            case "environment": return System.getenv(target) != null;
            case "echo": return target.equals("é€") && new Date().toString() != null;
            case "recurse": return deep(Long.parseLong(target)) > 0;
            case "thread":
                Thread thread = new Thread(null, () -> kept = deep(100_000), "deep", 1 << 28);
                thread.start();
                thread.join();
                return kept != null;
            case "fill": return fill(Long.parseLong(target));
            case "churn": return IntStream.range(0, 1000).allMatch(round -> fill(1));
            case "spin": while (true) kept = null;
            case "sleep": Thread.sleep(60_000); return true;
            case "flood": for (int line = 0; line < 10_000_000; line++) System.out.println(target); return true;
            case "exit": System.exit(3);
            default: throw new IllegalStateException("on purpose"); // crash
        }
    }

    public static void main(String[] args) throws InterruptedException {
        String[] words = new Scanner(new FileInputStream(FileDescriptor.in).getChannel()).nextLine().split(" ", 2);
        try {
            System.out.println(String.format("%s", act(words[0], words[1]) ? "yes" : "no"));
        } catch (IOException denied) {
            System.out.println("no");
        }
    }
}
