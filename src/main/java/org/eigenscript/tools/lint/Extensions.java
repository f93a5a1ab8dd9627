package org.eigenscript.tools.lint;

import java.util.Set;

/**
 * The builtins of the language's extensions. A portable program may name them whether or not this
 * build has them, so a file gets the same findings everywhere.
 */
final class Extensions {
    static final Set<String> NAMES = Set.of("""
            eigen_checkpoint_info eigen_eval_loss eigen_generate eigen_model_info eigen_model_load eigen_model_loaded
            eigen_model_save_binary model_load_weights model_save_weights native_train_step_builtin
            """.strip().split("\\s+", -1));

    private Extensions() {}
}
