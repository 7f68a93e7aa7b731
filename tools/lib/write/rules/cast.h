// The objects of one harness: what each is called, how it is passed, made and released.
#pragma once

#include "write/stages/draft.h"
#include "write/stages/workshop.h"

namespace lorimer::rules {

/// Whether all that it does is to count one more reference to an object, or to copy it.
bool retains(const flow::Label& label);

class Cast {
 public:
  Cast(const stages::Workshop& place, const stages::Draft& work);

  const facts::Function& function(const flow::Label& label) const { return *api.facts.find(label.name); }
  const facts::Parameter& parameter(const flow::Label& label, const flow::Slot* slot) const {
    return function(label).parameters[label.position(slot)];
  }
  const flow::Label& isf() const { return draft.document(draft.triplet.isf)->label; }
  /// The function that loads run-time data into the object that takes the input, if there is one.
  const flow::Label* loader() const;
  /// The way in, or a function that undoes it.
  bool takes_input(const flow::Label& label) const;
  /// Whether one of the calls can report that its object is beyond use.
  bool may_give_up() const;

  /// The variable that every snippet uses for this type of object.
  const std::string& variable(const std::string& object) const { return members_.at(object).variable; }
  std::string declare(const std::string& object, const std::string& name) const;
  const facts::Type& type(const std::string& object) const { return members_.at(object).type; }
  bool by_value(const std::string& object) const { return members_.at(object).by_value; }
  /// The variable as an argument of the wanted type.
  std::string pass(const std::string& name, const std::string& object, const facts::Type& wanted) const;

  /// `wanted`, changed if the project, an object or the scaffolding has that name.
  std::string free_name(std::string wanted) const;

  /// The constructors that suit a kind of object and share one destructor, the usual one first.
  std::vector<const stages::Document*> makers(const std::string& object, const std::string& kind) const;
  /// Whether the way in makes such an object from nothing but its input.
  bool parsed_afresh(const std::string& object) const;
  /// The destructor of the objects that the harness can make at will. Empty if it can make none.
  std::string usual_releaser(const std::string& object) const;
  /// The function that gives another reference to an object that travels by value.
  const flow::Label* retainer(const std::string& object) const;

  /// `around` are the other objects in scope, which a destructor may want too.
  plan::Step release(const plan::Handle& handle, const std::string& releaser, const Strings& around) const;

  const stages::Workshop& workshop;
  const flow::Api& api;
  const stages::Draft& draft;

 private:
  struct Member {
    std::string variable;
    facts::Type type;
    bool by_value = false;
  };

  std::map<std::string, Member> members_;
  std::set<std::string> taken_names_;
};

/// A C expression for where a file or folder of run-time data lies.
std::string data_path(const Path& data);

/// The slot in which a function hands back an object of this type.
const flow::Slot* product_of(const flow::Label& label, const std::string& object);

}  // namespace lorimer::rules
