package calc;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class CalculatorTest {
    @Test
    public void adds() {
        assertEquals(5, Calculator.add(2, 3));
    }

    @Test
    public void subtracts() {
        assertEquals(4, Calculator.subtract(7, 3));
    }
}
