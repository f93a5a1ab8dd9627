package org.eigenscript.vm.runtime;

import java.util.function.ObjIntConsumer;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.vm.frames.FrameStack;

/**
 * The machine-code interpreter and the optimiser, as the VM sees them. Each method that runs machine code returns when the thread's top frame
 * is an interpreted one that is ready to go on from its pc, or throws with the frames in place for unwinding.
 */
public interface NativeTier extends AutoCloseable {
    /** The heat of new code: the calls and loop passes before the tier wants to hear of it. */
    int initialHeat();

    /** Has the machine-code interpreter run the top frame from a pc that has run before. Returns whether anything ran. */
    boolean interpret(VmThread thread, Chunk chunk, int pc);

    /** The top frame has just been pushed, and its chunk is hot. Returns whether anything ran. */
    boolean enterFunction(VmThread thread, Chunk chunk);

    /** The top frame stands at the head of a loop, and its chunk is hot. Returns whether anything ran. */
    boolean enterLoop(VmThread thread, Chunk chunk);

    /**
     * The top frame is native and waits for a result.
     *
     * @param result owned
     */
    void resume(VmThread thread, long result);

    /** Turns a stack's top frame, which is native, into interpreted frames that wait in the same instruction. */
    void materializeTop(VmThread thread, FrameStack stack);

    /** The distance from a native frame to the next. */
    int stride(long frame);

    /** Where the code of a native frame that waits goes on. */
    long resumeAddress(long frame);

    /** How many frames a native frame stands for, beyond its own. */
    int inlinedFrames(long frame);

    /** The chunk whose instruction a native frame waits in; that of an inlined function, if it is in one. */
    Chunk waitingChunk(long frame);

    /** The chunk and the pc of each frame that a native one stands for, innermost first. */
    void listPositions(long frame, ObjIntConsumer<Chunk> positions);

    /** A cell that compiled code may treat as a constant is about to be written. */
    void beforeWrite(VmThread thread, long cell);

    /** That write has been counted, so no later compilation takes the value that it replaces for a constant. */
    void loseConstant(VmThread thread, long value);

    /** Discards all code, and lets go of every heap value: something that all of it assumes has stopped being true. */
    void invalidateAll(VmThread thread);

    /** A second thread is about to start, and all code has been discarded. */
    void expectThreads();

    long compiledFunctions();

    long deoptimizations();

    /** How many machine instructions have run, or -1 where nothing counts them: only an emulator can. */
    long machineInstructions();

    @Override
    void close();
}
