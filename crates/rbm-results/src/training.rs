//! Where training stands, and what the watch and the monitors have said.

use rbm_train::{Event, Measurement, Trainer, monitor_notes};

use crate::record::{Field, Record};

impl Record {
    /// Training so far, as from `rbm train`. Each of the watch's events is also a note, and so are
    /// a fit that is not good and whatever the monitors had to leave out.
    pub fn of_training(trainer: &Trainer) -> Self {
        let (events, measurements) = (trainer.events(), trainer.measurements());
        let latest = measurements.iter().filter(|it| it.updates == trainer.updates());
        Self::default()
            .with("updates", trainer.updates())
            .with("train_seconds", trainer.seconds())
            .with("events", Field::list(events.iter().map(of_event)))
            .with_values_of(latest)
            .with_mixing(&trainer.mixing())
            .unprinted("measurements", Field::list(measurements.iter().map(of_measurement)))
            .with_notes(events.iter().map(|event| &event.message))
            .with_notes(monitor_notes(trainer))
            .with_fit(trainer.fit())
    }

    /// Adds each value under its name in the log.
    fn with_values_of<'a>(self, measurements: impl Iterator<Item = &'a Measurement>) -> Self {
        measurements.fold(self, |record, it| {
            record.with(it.name, it.value).if_any(&format!("{}_std_error", it.name), it.std_error)
        })
    }
}

fn of_event(event: &Event) -> Record {
    Record::default()
        .with("updates", event.updates)
        .with("kind", event.kind.to_string())
        .with("message", &event.message)
}

fn of_measurement(measurement: &Measurement) -> Record {
    Record::default()
        .with("updates", measurement.updates)
        .with("name", measurement.name)
        .with("value", measurement.value)
        .with("std_error", measurement.std_error)
}
