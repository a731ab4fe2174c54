// Those who walk. Each has an outline of its own: arms out, a shield, a bow and hood, a wide hat and sack.
#include "view/art_puppet.h"

enum {
    SKIN = 0xE8B48C,
    STEEL = 0xC4CEDC,
    DARK_STEEL = 0x707C90,
    LEATHER = 0x5E4028,
    ASH_WOOD = 0xE0BC78,
    TOWN_BLUE = 0x3C74E6,
    TOWN_GOLD = 0xF4CC58,
    HOOD_RED = 0xD8483A,
    STRAW = 0xF0D478,
};

#define HIP 0.36F
#define SHOULDER 0.66F

static void add_legs(Puppet *puppet, float stride, Pixel cloth, Pixel boot) {
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1;
        Joint foot = {side * stride * puppet->step, side * 0.1F,
                      0.05F + fmaxf(side * puppet->lift, 0) * 0.09F};
        puppet_limb(puppet, (Joint){0, side * 0.08F, HIP}, foot, 0.078F, 0.058F, shaded(cloth));
        puppet_limb(puppet, foot, joint_plus(foot, 0.07F, 0, 0), 0.062F, 0.052F, shaded(boot));
    }
}

static void add_arm(Puppet *puppet, float side, Joint hand, Pixel sleeve) {
    puppet_limb(puppet, (Joint){0, side * 0.18F, SHOULDER}, hand, 0.068F, 0.052F, shaded(sleeve));
    puppet_ball(puppet, joint_plus(hand, 0.01F, 0, 0.01F), 0.055F, shaded(SKIN));
}

static void add_face(Puppet *puppet, Joint centre, float radius) {
    puppet_ball(puppet, centre, radius, shaded(SKIN));
    puppet_ball(puppet, joint_plus(centre, 0.8F * radius, -0.05F, 0.03F), 0.02F, flat(0x281810));
    puppet_ball(puppet, joint_plus(centre, 0.8F * radius, 0.05F, 0.03F), 0.02F, flat(0x281810));
}

// How far an arm is raised through a blow: slowly up to 1, and then at once down to -1.
static float wind_up(const Puppet *puppet) {
    static const float heights[STRIKE_FRAMES] = {0.1F, 0.6F, 1, 0, -1, -0.6F};
    return puppet->strike < 0 ? 0 : heights[(int)(puppet->strike * STRIKE_FRAMES + 0.5F)];
}

void paint_zombie(Painter *painter, Art art) {
    static const struct {
        Pixel skin, rags;
        float stoop, girth, droop; // the last is of its left arm
    } builds[ZOMBIE_VARIANTS] = {
        {0x9CC878, 0x6C5878, 0.12F, 0.150F, 0.04F},
        {0x86B884, 0x66543E, 0.20F, 0.135F, -0.06F},
        {0xB0C888, 0x7A7460, 0.08F, 0.185F, 0.12F},
        {0x8CC0A0, 0x7C4848, 0.16F, 0.145F, 0.22F},
    };
    Pixel skin = builds[art.variant].skin, rags = builds[art.variant].rags;
    float girth = builds[art.variant].girth;
    Puppet puppet;
    puppet_begin(&puppet, art);
    puppet.sway = 0.13F * puppet.lift + (art.variant % 2 ? 0.05F : -0.05F);
    float raised = wind_up(&puppet), stoop = builds[art.variant].stoop - 0.1F * raised + 0.03F * puppet.step;

    add_legs(&puppet, 0.16F, pixel_times(rags, 0.7F), pixel_times(skin, 0.7F));
    Joint chest = {stoop, 0, 0.6F}, head = {stoop * 1.5F + 0.05F, 0.03F, 0.86F - 0.25F * stoop};
    puppet_limb(&puppet, (Joint){0, 0, HIP + 0.04F}, chest, girth * 0.9F, girth * 1.1F, shaded(rags));
    puppet_ball(&puppet, (Joint){stoop / 2 + girth * 0.7F, 0.04F, 0.47F}, 0.05F, flat(0x7A2424));
    puppet_ball(&puppet, head, 0.15F, shaded(skin));
    puppet_ball(&puppet, joint_plus(head, 0.12F, 0, -0.06F), 0.036F, flat(0x301418));
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1, droop = i ? 0 : builds[art.variant].droop;
        Joint shoulder = joint_plus(chest, 0, side * girth, 0.05F);
        Joint hand = joint_plus(shoulder, 0.44F - 0.16F * fmaxf(raised, 0) - droop / 3, side * 0.03F,
                                0.27F * raised + 0.05F * side * puppet.step - droop);
        puppet_limb(&puppet, shoulder, hand, 0.056F, 0.04F, shaded(pixel_times(skin, 0.92F)));
        puppet_limb(&puppet, hand, joint_plus(hand, 0.04F, 0, -0.06F), 0.05F, 0.03F, shaded(skin));
        Joint eye = joint_plus(head, 0.105F, side * 0.06F, 0.04F);
        puppet_ball(&puppet, joint_plus(eye, 0, 0, -0.002F), 0.046F, glaze(0x182010, 0.6F));
        puppet_ball(&puppet, eye, 0.033F, glowing(0xFFE848));
        puppet_ball(&puppet, joint_plus(eye, 0.001F, 0, 0.002F), 0.14F, halo(0xF09808, 0.4F));
    }
    puppet_paint(&puppet, painter);
}

// It is always turned to the eye, since it is what tells a footman from afar.
static void add_shield(Puppet *puppet, Joint centre) {
    static const ploy_vec2 outline[] = {
        {-0.22F, 0.24F}, {0.22F, 0.24F}, {0.2F, -0.07F}, {0, -0.32F}, {-0.2F, -0.07F}};
    for (int layer = 0; layer < 2; layer++) {
        float size = layer ? 0.72F : 1;
        Joint corners[5];
        for (int i = 0; i < 5; i++) {
            float across = 0.88F * size * outline[i].x;
            corners[i] = joint_plus(centre, across * puppet->facing.x, -across * puppet->facing.y,
                                    size * outline[i].y + 0.01F * (float)layer);
        }
        puppet_plate(puppet, corners, 5, shaded(layer ? TOWN_BLUE : 0xE8ECF4));
    }
    puppet_ball(puppet, joint_plus(centre, 0, 0, 0.04F), 0.055F, shaded(TOWN_GOLD));
}

void paint_footman(Painter *painter, Art art) {
    Puppet puppet;
    puppet_begin(&puppet, art);
    float raised = wind_up(&puppet), lean = -0.07F * raised;
    // The shield is on the side that is seen.
    float side = puppet.facing.x < 0 ? 1 : -1;

    add_legs(&puppet, 0.2F, DARK_STEEL, 0x3C3C48);
    puppet_limb(&puppet, (Joint){0, 0, HIP + 0.04F}, (Joint){lean, 0, 0.58F}, 0.17F, 0.19F,
                shaded(TOWN_BLUE));
    puppet_ball(&puppet, (Joint){lean, -0.19F, SHOULDER + 0.02F}, 0.095F, shaded(STEEL));
    puppet_ball(&puppet, (Joint){lean, 0.19F, SHOULDER + 0.02F}, 0.095F, shaded(STEEL));
    Joint head = {lean + 0.01F, 0, 0.88F};
    puppet_limb(&puppet, joint_plus(head, 0, 0, -0.03F), joint_plus(head, 0, 0, 0.03F), 0.145F, 0.145F,
                shaded(STEEL));
    puppet_limb(&puppet, joint_plus(head, 0.115F, -0.07F, 0.02F), joint_plus(head, 0.115F, 0.07F, 0.02F),
                0.028F, 0.028F, flat(0x181C28));
    puppet_limb(&puppet, joint_plus(head, 0.02F, 0, 0.19F), joint_plus(head, -0.17F, 0, 0.15F), 0.06F, 0.035F,
                shaded(0x68A4FF));

    float angle = puppet.strike < 0 ? 1.15F + 0.1F * puppet.step : 0.85F + 1.15F * raised;
    float ahead = cosf(angle), up = sinf(angle);
    Joint hand = {0.17F + 0.17F * ahead, side * 0.25F, 0.54F + 0.2F * raised};
    add_arm(&puppet, side, hand, DARK_STEEL);
    Joint hilt = joint_plus(hand, 0.08F * ahead, 0, 0.08F * up);
    puppet_limb(&puppet, hilt, joint_plus(hand, 0.66F * ahead, 0, 0.66F * up), 0.044F, 0.022F,
                flat(0xF4F8FF));
    puppet_limb(&puppet, joint_plus(hilt, -0.09F * up, 0, 0.09F * ahead),
                joint_plus(hilt, 0.09F * up, 0, -0.09F * ahead), 0.026F, 0.026F, flat(TOWN_GOLD));
    add_shield(&puppet, (Joint){0.13F + 0.04F * raised, -side * 0.22F, 0.5F});
    puppet_paint(&puppet, painter);
}

// It is canted when it points up or down the picture, where it would be only a line.
static void add_bow(Puppet *puppet, Joint grip, Joint nock) {
    static const ploy_vec2 stave[] = {{0, 0}, {-0.03F, 0.18F}, {-0.11F, 0.34F}, {-0.22F, 0.45F}};
    float cant = (puppet->facing.x < 0 ? 1.1F : -1.1F) * puppet->facing.y * puppet->facing.y;
    for (int half = 0; half < 2; half++) {
        float sense = half ? 1 : -1;
        Joint from = grip;
        for (int i = 1; i < 4; i++) {
            Joint to = joint_plus(grip, stave[i].x, sense * stave[i].y * sinf(cant),
                                  sense * stave[i].y * cosf(cant));
            puppet_limb(puppet, from, to, 0.036F, 0.03F, flat(ASH_WOOD));
            from = to;
        }
        puppet_limb(puppet, from, nock, 0.011F, 0.011F, glaze(0xFFFFFF, 0.8F));
    }
}

// His blow is a shot: he looses as it begins, and has drawn again by its end.
void paint_archer(Painter *painter, Art art) {
    Puppet puppet;
    puppet_begin(&puppet, art);
    bool aims = puppet.strike >= 0;
    float drawn = ramp(puppet.strike, 0.2F, 0.85F), side = puppet.facing.x < 0 ? -1 : 1;

    add_legs(&puppet, 0.2F, 0x6A5A40, LEATHER);
    puppet_limb(&puppet, (Joint){-0.06F, 0, 0.64F}, (Joint){-0.12F, 0, 0.36F}, 0.11F, 0.14F,
                shaded(0x8C2C28));
    puppet_limb(&puppet, (Joint){0.01F, 0, HIP + 0.04F}, (Joint){0.01F, 0, 0.6F}, 0.125F, 0.14F,
                shaded(0xC8A068));
    puppet_limb(&puppet, (Joint){-0.2F, 0.04F, 0.48F}, (Joint){-0.27F, 0.1F, 0.76F}, 0.052F, 0.06F,
                shaded(LEATHER));
    puppet_limb(&puppet, (Joint){-0.28F, 0.11F, 0.82F}, (Joint){-0.31F, 0.13F, 0.9F}, 0.035F, 0.05F,
                flat(0xF4F0E4));
    Joint head = {0, 0, 0.86F};
    puppet_limb(&puppet, head, joint_plus(head, -0.13F, 0, 0.3F), 0.155F, 0.02F, shaded(HOOD_RED));
    add_face(&puppet, joint_plus(head, 0.085F, 0, 0.01F), 0.092F);

    Joint grip = {aims ? 0.5F : 0.42F + 0.03F * puppet.step, side * 0.12F, aims ? 0.7F : 0.54F};
    Joint nock = joint_plus(grip, -0.22F - 0.24F * drawn, 0, 0);
    add_arm(&puppet, -side, grip, 0xC8A068);
    add_arm(&puppet, side, aims ? nock : (Joint){-0.12F * puppet.step, side * 0.22F, 0.42F}, HOOD_RED);
    add_bow(&puppet, grip, nock);
    if (drawn > 0)
        puppet_limb(&puppet, nock, joint_plus(nock, 0.6F, 0, 0.04F), 0.018F, 0.018F, flat(0xF4F0E4));
    puppet_paint(&puppet, painter);
}

static void add_hat(Puppet *puppet, Joint centre) {
    Joint brim[8];
    for (int i = 0; i < 8; i++) {
        float angle = FULL_TURN * (float)i / 8;
        brim[i] = joint_plus(centre, 0.27F * cosf(angle) - 0.02F, 0.3F * sinf(angle), 0.07F * cosf(angle));
    }
    puppet_plate(puppet, brim, 8, shaded(STRAW));
    puppet_limb(puppet, joint_plus(centre, -0.02F, 0, 0.04F), joint_plus(centre, -0.03F, 0, 0.11F), 0.115F,
                0.08F, shaded(0xD0A448));
}

// He carries a lantern, and to mend he swings a mallet.
void paint_peon(Painter *painter, Art art) {
    Puppet puppet;
    puppet_begin(&puppet, art);
    puppet.sway = 0.04F * puppet.lift;
    float raised = wind_up(&puppet), side = puppet.facing.x < 0 ? -1 : 1;

    add_legs(&puppet, 0.19F, 0x7A6848, LEATHER);
    puppet_limb(&puppet, (Joint){0, 0, HIP + 0.03F}, (Joint){0.04F, 0, 0.56F}, 0.155F, 0.14F,
                shaded(0xECE4CC));
    puppet_limb(&puppet, (Joint){-0.27F, 0, 0.5F}, (Joint){-0.17F, 0, 0.68F}, 0.19F, 0.11F, shaded(0xB08850));
    add_face(&puppet, (Joint){0.08F, 0, 0.76F}, 0.125F);
    add_hat(&puppet, (Joint){0.05F, 0, 0.94F});
    add_arm(&puppet, -side, (Joint){0.1F, -side * 0.12F, 0.62F}, 0xECE4CC);

    Joint hand = {0.32F, side * 0.18F, 0.56F + 0.2F * raised};
    add_arm(&puppet, side, hand, 0xECE4CC);
    if (puppet.strike >= 0) {
        Joint end = joint_plus(hand, 0.3F * cosf(0.8F + raised), 0, 0.3F * sinf(0.8F + raised));
        puppet_limb(&puppet, hand, end, 0.025F, 0.025F, flat(ASH_WOOD));
        puppet_ball(&puppet, end, 0.085F, shaded(DARK_STEEL));
    } else {
        Joint lantern = joint_plus(hand, 0.04F + 0.04F * puppet.step, 0, -0.19F);
        puppet_limb(&puppet, hand, joint_plus(lantern, 0, 0, 0.09F), 0.015F, 0.05F, flat(0x30281E));
        puppet_limb(&puppet, lantern, joint_plus(lantern, 0, 0, -0.04F), 0.062F, 0.066F, glowing(0xFFE090));
        puppet_ball(&puppet, lantern, 0.3F, halo(0xFFA030, 0.6F));
    }
    puppet_paint(&puppet, painter);
}
