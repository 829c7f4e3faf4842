package calc;

public class Calculator {
    public static int add(int a, int b) {
        return a + b;
    }

    public static int subtract(int a, int b) {
        return a - b;
    }

    public static int percentOf(int part, int whole) {
        return part / whole * 100;
    }
}
