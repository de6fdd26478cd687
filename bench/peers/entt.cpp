#include "peers/peers.h"

#include <entt/entity/registry.hpp>

#include <algorithm>
#include <vector>

namespace {

struct Position : vn_vec3 {};
struct Velocity : vn_vec3 {};
struct Acceleration : vn_vec3 {};
struct Rotation : vn_vec3 {};
struct Spin : vn_vec3 {};
struct SpinAcceleration : vn_vec3 {};
struct Age {
    int32_t ticks;
};
struct Spot {
    float x, y;
};
struct Drift {
    float x, y;
};

// The storages are looked up once, and not for each entity.
class Movers {
  public:
    explicit Movers(entt::registry &owner)
        : registry(owner), pools(owner.storage<Position>(), owner.storage<Velocity>(),
                                 owner.storage<Acceleration>(), owner.storage<Rotation>(),
                                 owner.storage<Spin>(), owner.storage<SpinAcceleration>()) {}

    entt::entity create(const Mover &mover) {
        entt::entity entity = registry.create();
        std::get<0>(pools).emplace(entity, mover.position);
        std::get<1>(pools).emplace(entity, mover.velocity);
        std::get<2>(pools).emplace(entity, mover.acceleration);
        std::get<3>(pools).emplace(entity, mover.rotation);
        std::get<4>(pools).emplace(entity, mover.spin);
        std::get<5>(pools).emplace(entity, mover.spin_acceleration);
        return entity;
    }

  private:
    template <typename... Types> using Pools = std::tuple<entt::storage_for_t<Types> &...>;
    entt::registry &registry;
    Pools<Position, Velocity, Acceleration, Rotation, Spin, SpinAcceleration> pools;
};

auto group_of(entt::registry &registry) {
    return registry
        .group<Position, Velocity, Acceleration, Rotation, Spin, SpinAcceleration, Age>();
}

void integrate(float &value, float &rate, float change, float low, float high) {
    rate += change * PEER_DT;
    value = wrapped(value + rate * PEER_DT, low, high);
}

void integrate(vn_vec3 &value, vn_vec3 &rate, const vn_vec3 &change, float low, float high) {
    integrate(value.x, rate.x, change.x, low, high);
    integrate(value.y, rate.y, change.y, low, high);
    integrate(value.z, rate.z, change.z, low, high);
}

void step_group(entt::registry &registry, float half_side) {
    group_of(registry).each([half_side](auto &position, auto &velocity, const auto &acceleration,
                                        auto &rotation, auto &spin, const auto &spin_acceleration,
                                        Age &age) {
        integrate(position, velocity, acceleration, -half_side, half_side);
        integrate(rotation, spin, spin_acceleration, 0, 360);
        age.ticks++;
    });
}

// The group keeps its storages in one order, so their pages can be run over as plain floats.
template <typename Value, typename Rate, typename Change>
void integrate_pages(entt::registry &registry, float low, float high) {
    constexpr size_t page_size = entt::component_traits<Value>::page_size;
    size_t count = registry.storage<Value>().size();
    for (size_t page = 0; page * page_size < count; page++) {
        float *__restrict values = &registry.storage<Value>().raw()[page]->x;
        float *__restrict rates = &registry.storage<Rate>().raw()[page]->x;
        const float *changes = &registry.storage<Change>().raw()[page]->x;
        size_t floats = 3 * std::min(page_size, count - page * page_size);
        for (size_t i = 0; i < floats; i++) integrate(values[i], rates[i], changes[i], low, high);
    }
}

void step_flat(entt::registry &registry, float half_side) {
    integrate_pages<Position, Velocity, Acceleration>(registry, -half_side, half_side);
    integrate_pages<Rotation, Spin, SpinAcceleration>(registry, 0, 360);
    constexpr size_t page_size = entt::component_traits<Age>::page_size;
    auto &ages = registry.storage<Age>();
    for (size_t page = 0; page * page_size < ages.size(); page++) {
        Age *first = ages.raw()[page];
        size_t count = std::min(page_size, ages.size() - page * page_size);
        for (size_t i = 0; i < count; i++) first[i].ticks++;
    }
}

void move_with(void (*step)(entt::registry &, float), Mover *movers, int count, float half_side,
               int ticks, Samples *samples) {
    entt::registry registry;
    auto group = group_of(registry);
    Movers maker(registry);
    std::vector<entt::entity> entities(static_cast<size_t>(count));
    for (size_t i = 0; i < entities.size(); i++) {
        entities[i] = maker.create(movers[i]);
        registry.emplace<Age>(entities[i]);
    }
    for (int tick = 0; tick < ticks; tick++) {
        sample_begin(samples);
        step(registry, half_side);
        sample_end(samples);
    }
    for (size_t i = 0; i < entities.size(); i++) {
        movers[i].position = group.get<Position>(entities[i]);
        movers[i].rotation = group.get<Rotation>(entities[i]);
    }
}

} // namespace

void entt_move_group(Mover *movers, int count, float half_side, int ticks, Samples *samples) {
    move_with(step_group, movers, count, half_side, ticks, samples);
}

void entt_move_flat(Mover *movers, int count, float half_side, int ticks, Samples *samples) {
    move_with(step_flat, movers, count, half_side, ticks, samples);
}

double entt_churn(const Churn *churn, Samples *samples) {
    entt::registry registry;
    Movers maker(registry);
    Mover mover{};
    std::vector<entt::entity> entities(static_cast<size_t>(churn->count));
    for (entt::entity &entity : entities) entity = maker.create(mover);
    const int *victim = churn->victims;
    for (int round = 1; round <= churn->rounds; round++) {
        mover.velocity.z = static_cast<float>(round);
        sample_begin(samples);
        for (int i = 0; i < churn->replaced; i++) {
            entt::entity &entity = entities[static_cast<size_t>(*victim++)];
            registry.destroy(entity);
            entity = maker.create(mover);
        }
        sample_end(samples);
    }
    double marks = 0;
    for (const Velocity &velocity : registry.storage<Velocity>()) marks += velocity.z;
    return marks;
}

double entt_view(int count, int rounds, Samples *samples) {
    entt::registry registry;
    for (int i = 0; i < count; i++) {
        entt::entity entity = registry.create();
        registry.emplace<Spot>(entity);
        registry.emplace<Drift>(entity, 1.0f, 2.0f);
    }
    for (int round = 0; round < rounds; round++) {
        sample_begin(samples);
        registry.view<Spot, const Drift>().each([](Spot &spot, const Drift &drift) {
            spot.x += drift.x;
            spot.y += drift.y;
        });
        sample_end(samples);
    }
    double sum = 0;
    for (const Spot &spot : registry.storage<Spot>()) sum += spot.x + spot.y;
    return sum;
}
