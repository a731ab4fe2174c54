// The mouse. A click goes to what was last drawn under it, and otherwise to the field.
#include <math.h>

#include "window/shell.h"

#define LEAST_DRAG 5.0F // points; less is a click

static bool has_shift(const Shell *shell) {
    return shell->modifiers & KMOD_SHIFT;
}

static void begin_drag(Shell *shell, Drag drag, Uint8 button) {
    Mouse *mouse = &shell->mouse;
    mouse->drag = drag;
    mouse->button = button;
    mouse->from = camera_place(&shell->camera, mouse->at);
}

static void drag_on(Shell *shell) {
    const Mouse *mouse = &shell->mouse;
    if (mouse->drag == DRAG_MINIMAP) {
        look_at(shell, field_minimap_place(shell->field, shell->minimap, mouse->at));
    } else if (mouse->drag == DRAG_LAND) {
        ploy_vec2 slip = ploy_vec2_sub(mouse->from, camera_place(&shell->camera, mouse->at));
        look_at(shell, ploy_vec2_add(shell->camera.centre, slip));
    } else {
        return;
    }
    shell->is_following = false;
}

static void press_minimap(Shell *shell, Uint8 button) {
    if (button == SDL_BUTTON_RIGHT) {
        ploy_vec2 place = field_minimap_place(shell->field, shell->minimap, shell->mouse.at);
        order_selection(shell, place, PLOY_NONE, has_shift(shell));
    } else {
        begin_drag(shell, DRAG_MINIMAP, button);
        drag_on(shell);
    }
}

static void press_field(Shell *shell, Uint8 button) {
    Point at = shell->mouse.at;
    if (button == SDL_BUTTON_LEFT) {
        begin_drag(shell, shell->ware == NO_WARE ? DRAG_BOX : DRAG_BUILD, button);
    } else if (button == SDL_BUTTON_MIDDLE) {
        begin_drag(shell, DRAG_LAND, button);
    } else if (button == SDL_BUTTON_RIGHT && shell->ware != NO_WARE) {
        take_ware(shell, shell->ware);
    } else if (button == SDL_BUTTON_RIGHT) {
        order_selection(shell, camera_place(&shell->camera, at), agent_under(shell, at), has_shift(shell));
    }
}

static void press(Shell *shell, Uint8 button) {
    Point at = shell->mouse.at;
    const Button *under = button_under(shell, at);
    if (under && under->action) {
        if (button == SDL_BUTTON_LEFT) under->action(shell, under->which);
    } else if (shell->screen != SCREEN_PLAY) {
        return;
    } else if (box_has(shell->minimap, at)) {
        press_minimap(shell, button);
    } else if (box_has(shell->mind, at)) {
        ploy_agent named = inspector_pick(shell->inspector, at);
        if (button == SDL_BUTTON_LEFT && named.bits) select_agent(shell, named, false);
    } else if (!under && box_has(shell->camera.box, at)) {
        press_field(shell, button);
    }
}

static void click_field(Shell *shell, Uint8 clicks) {
    ploy_agent agent = agent_under(shell, shell->mouse.at);
    char name[64];
    ploy_agent_name(shell->night->world, agent, name, sizeof name);
    if (shell->scene && agent.bits && match_takes_orders(shell) && scene_click(shell->night, agent)) {
        journal(shell, "touched %s", name);
        match_observe_again(shell);
    } else if (clicks > 1) {
        select_all_like(shell, agent, has_shift(shell));
    } else {
        select_agent(shell, agent, has_shift(shell));
    }
}

static void release(Shell *shell, Uint8 clicks) {
    Mouse *mouse = &shell->mouse;
    bool is_click = ploy_vec2_distance(camera_point(&shell->camera, mouse->from), mouse->at) < LEAST_DRAG;
    if (mouse->drag == DRAG_BUILD && shell->ware != NO_WARE) {
        shop_buy(shell);
    } else if (mouse->drag == DRAG_BOX && is_click) {
        click_field(shell, clicks);
    } else if (mouse->drag == DRAG_BOX) {
        select_between(shell, mouse->from, camera_place(&shell->camera, mouse->at), has_shift(shell));
    }
    mouse->drag = DRAG_NONE;
}

static void turn_wheel(Shell *shell, float notches) {
    if (shell->screen != SCREEN_PLAY) return;
    if (box_has(shell->mind, shell->mouse.at)) {
        inspector_scroll(shell->inspector, -40 * notches);
    } else if (box_has(shell->script, shell->mouse.at)) {
        inspector_scroll_script(shell->inspector, -40 * notches);
    } else {
        look_closer(shell, shell->mouse.at, powf(1.15F, notches));
    }
}

void hear_mouse(Shell *shell, const SDL_Event *event) {
    Mouse *mouse = &shell->mouse;
    if (event->type == SDL_MOUSEWHEEL) {
        turn_wheel(shell, event->wheel.preciseY);
    } else if (event->type == SDL_MOUSEMOTION) {
        mouse->at = display_point(&shell->display, event->motion.x, event->motion.y);
        mouse->is_inside = true;
        point_at_choice(shell);
        drag_on(shell);
    } else {
        mouse->at = display_point(&shell->display, event->button.x, event->button.y);
        if (event->type == SDL_MOUSEBUTTONDOWN) {
            press(shell, event->button.button);
        } else if (event->button.button == mouse->button) {
            release(shell, event->button.clicks);
        }
    }
}
