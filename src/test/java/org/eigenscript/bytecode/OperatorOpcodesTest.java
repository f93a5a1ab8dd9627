package org.eigenscript.bytecode;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import org.eigenscript.syntax.BinaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OperatorOpcodesTest {
    @ParameterizedTest
    @EnumSource
    void exactlyOneOpcodePerformsAnOperator(BinaryOperator operator) {
        List<Op> declared = Arrays.stream(Op.values())
                .filter(op -> op.operator() == operator)
                .toList();
        assertEquals(List.of(Op.performing(operator)), declared);
    }
}
