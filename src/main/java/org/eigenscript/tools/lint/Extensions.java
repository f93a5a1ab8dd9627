package org.eigenscript.tools.lint;

import java.util.Set;

/**
 * The builtins of the language's extensions. A portable program may name them whether or not this
 * build has them, so a file gets the same findings everywhere.
 */
final class Extensions {
    static final Set<String> NAMES = Set.of("""
            gfx_circle gfx_clear gfx_clip gfx_close gfx_delay gfx_fb gfx_line gfx_open gfx_point gfx_poll gfx_present
            gfx_read gfx_rect gfx_rrect gfx_text gfx_text_height gfx_text_width gfx_ticks gfx_title ppu_render_frame
            eigen_checkpoint_info eigen_eval_loss eigen_generate eigen_model_info eigen_model_load eigen_model_loaded
            eigen_model_save_binary model_load_weights model_save_weights native_train_step_builtin
            """.strip().split("\\s+", -1));

    private Extensions() {}
}
