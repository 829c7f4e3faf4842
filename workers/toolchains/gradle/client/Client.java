// Gradle's own command line, run again and again in one JVM, because starting it takes longer than a small build.
// Reads a line for each build: its arguments, in Base64. Writes "ready", and then for each build "output BASE64" lines
// and "exit CODE". Gradle's classes are reached by reflection, since compiling against its jars is slow.
import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.atomic.AtomicInteger;

public class Client {
    static final PrintStream replies = System.out;

    public static void main(String[] arguments) throws Exception {
        List<URL> jars = new ArrayList<>();
        for (File jar : new File(arguments[0]).listFiles((folder, name) -> name.endsWith(".jar"))) jars.add(jar.toURI().toURL());
        ClassLoader gradle = new URLClassLoader(jars.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());
        Thread.currentThread().setContextClassLoader(gradle);
        Constructor<?> launcher = gradle.loadClass("org.gradle.launcher.Main").getConstructor();
        Class<?> listenerType = gradle.loadClass("org.gradle.launcher.bootstrap.ExecutionListener");
        // All that Gradle's main method does, but for exiting.
        Method action = launcher.getDeclaringClass().getDeclaredMethod("doAction", String[].class, listenerType);
        action.setAccessible(true);

        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        Properties properties = (Properties) System.getProperties().clone();
        replies.println("ready");
        for (String line; (line = requests.readLine()) != null; ) {
            String[] words = new String(Base64.getDecoder().decode(line), StandardCharsets.UTF_8).split("\0", -1);
            System.setProperties((Properties) properties.clone());
            PrintStream output = redirect();
            AtomicInteger code = new AtomicInteger();
            Object listener = java.lang.reflect.Proxy.newProxyInstance(gradle, new Class<?>[] { listenerType }, (self, method, values) -> {
                if (method.getName().equals("onFailure")) code.set(1);
                return null;
            });
            try {
                action.invoke(launcher.newInstance(), words, listener);
            } catch (InvocationTargetException error) {
                error.getCause().printStackTrace(output);
                Runtime.getRuntime().halt(1);
            }
            replies.println("exit " + code);
        }
    }

    static PrintStream redirect() {
        PrintStream output = new PrintStream(new OutputStream() {
            @Override public void write(int value) {
                write(new byte[] { (byte) value }, 0, 1);
            }

            @Override public void write(byte[] bytes, int start, int length) {
                replies.println("output " + Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, start, start + length)));
            }
        }, true, StandardCharsets.UTF_8);
        System.setIn(InputStream.nullInputStream());
        System.setOut(output);
        System.setErr(output);
        return output;
    }
}
